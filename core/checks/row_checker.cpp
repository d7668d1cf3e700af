#include "checks/row_checker.h"

#include "base/text.h"
#include "checks/judging.h"

namespace batchfetch {

RowChecker::RowChecker(Checks checks, ExpectationsOfRow expectationsOf)
    : m_checks(std::move(checks)), m_expectationsOf(std::move(expectationsOf))
{
}

std::shared_ptr<Inspector> RowChecker::makeInspector() const
{
    return PageInspector::isNeededFor(m_checks) ? std::make_shared<PageInspector>(m_checks, m_expectationsOf)
                                                : nullptr;
}

QList<RowRecord> RowChecker::checkRow(InspectedResult result)
{
    QList<RowRecord> records{recordOf(result)};
    if (m_checks.probes && passed(records.first().judgement.verdict)) {
        records.clear();
        compareWithProbes(std::move(result), records);
    }
    return records;
}

QList<RowRecord> RowChecker::checkFollowUp(const InspectedResult &probe)
{
    if (probe.cause == Cause::Stopped)
        return {};
    const QString origin = parseUrl(probe.url)->origin();
    const Inspection *inspection = PageInspector::inspectionOf(probe);
    // A site that redirects visitors to its login does so whether a page exists or not.
    const bool catchesAll = !originsToProbe(probe).isEmpty() &&
                            (!inspection->suspicion || inspection->suspicion->cause != "to-login");
    m_probed.insert(origin,
                    catchesAll ? std::optional(CatchAll(probe, inspection->fingerprint)) : std::nullopt);
    QList<RowRecord> records;
    for (InspectedResult &row : m_waiting.take(origin))
        compareWithProbes(std::move(row), records);
    return records;
}

QList<RowRecord> RowChecker::takeWaitingRows()
{
    QList<RowRecord> records;
    for (const QList<InspectedResult> &rows : std::exchange(m_waiting, {})) {
        for (const InspectedResult &row : rows) {
            RowRecord &record = records.emplace_back(recordOf(row));
            record.judgement = {Verdict::Unchecked,
                                Text::tr("The batch was stopped before this page's site had been probed.")};
            record.cause = Cause::Stopped;
        }
    }
    return records;
}

RowRecord RowChecker::recordOf(const InspectedResult &result, const std::optional<Suspicion> &fromProbe) const
{
    const Expectations expected = m_expectationsOf(result.index);
    const Inspection *inspection = PageInspector::inspectionOf(result);
    RowRecord record = inspection ? judged(result, expected, &inspection->page,
                                           fromProbe ? fromProbe : inspection->suspicion)
                                  : judged(result, expected);
    // The row's note already says why the sitemap could not be read.
    if (expected.unreadSitemap && passed(record.judgement.verdict)) {
        record.judgement.verdict = *expected.unreadSitemap;
        record.cause = "unread-sitemap";
    }
    return record;
}

void RowChecker::compareWithProbes(InspectedResult result, QList<RowRecord> &records)
{
    std::optional<Suspicion> suspicion;
    for (const WebUrl &url : originsToProbe(result)) {
        const auto probed = m_probed.constFind(url.origin());
        if (probed == m_probed.cend())
            return m_waiting[url.origin()].append(std::move(result));
        if (*probed && !suspicion)
            suspicion = (*probed)->suspicionOf(RedirectChain(result),
                                               PageInspector::inspectionOf(result)->fingerprint);
    }
    records.append(recordOf(result, suspicion));
}

} // namespace batchfetch
