#include "job/rows.h"

#include "report/expectation.h"
#include "support/text.h"
#include "url/password.h"
#include "url/web_url.h"

namespace batchfetch {
namespace {

ReportRow joinToList(const UrlList &list, FetchResult result, Verdict verdict)
{
    const qsizetype index = result.index;
    result.url = displayUrl(list.rows[index].typed);
    appendSentence(result.message, list.rows[index].note);
    return {std::move(result), verdict, list.cells.row(index)};
}

} // namespace

ReportRow reportRow(const UrlList &list, FetchResult result)
{
    const Judgement judgement = judge(result, {list.cells.cell(result.index, list.expectUrlColumn),
                                               list.cells.cell(result.index, list.expectStatusColumn)});
    result.message = judgement.message;
    return joinToList(list, std::move(result), judgement.verdict);
}

ReportRow dryRunRow(const UrlList &list, qsizetype index)
{
    const auto url = parseUrl(list.rows[index].url);
    FetchResult result;
    result.index = index;
    result.finalUrl = url ? url->asSent() : QString();
    result.message = url ? url->repairs : url.problem().message;
    return joinToList(list, std::move(result), url ? Verdict::Ok : Verdict::Broken);
}

} // namespace batchfetch
