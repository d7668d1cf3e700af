#include "report/moved.h"

#include "report/change.h"
#include "support/text.h"

namespace batchfetch {

bool hasMovedForGood(const RowRecord &record)
{
    const QList<Redirect> &hops = record.facts.redirects;
    const auto isPermanent = [](const Redirect &hop) { return hop.status == 301 || hop.status == 308; };
    return passed(record.judgement.verdict) && !hops.isEmpty() &&
           std::all_of(hops.begin(), hops.end(), isPermanent);
}

QString updatedUrl(const Row &row)
{
    if (!row.record || !hasMovedForGood(*row.record))
        return row.url;
    // `row.url` may go on with words that were not fetched.
    const QStringView fetched = trimTyped(row.record->facts.url);
    const qsizetype fragment = fetched.indexOf(u'#');
    return row.record->facts.finalUrl + (fragment < 0 ? QString() : fetched.sliced(fragment).toString());
}

} // namespace batchfetch
