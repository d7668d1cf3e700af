#include <batchfetch/report.h>

#include "base/masking.h"
#include "base/text.h"
#include "base/url/password.h"
#include "base/writing.h"
#include "fetch/report/cells.h"

namespace batchfetch {
namespace {

Value timeIfStarted(const FetchResult &result, std::chrono::milliseconds time)
{
    return result.attempts > 0 ? Value(qint64{time.count()}) : Value();
}

} // namespace

std::span<const DefaultColumn> defaultColumnTable()
{
    using Result = const FetchResult &;
    using Judged = const Judgement &;
    static constexpr DefaultColumn columns[] = {
        {"index", [](Result r, Judged) -> Value { return qint64{r.index + 1}; }},
        {"url", [](Result r, Judged) -> Value { return displayUrl(r.url); }},
        {"verdict", [](Result, Judged j) -> Value { return verdictName(j.verdict); }},
        {"outcome", [](Result r, Judged) -> Value { return outcomeName(r.outcome); }},
        {"status", [](Result r, Judged) { return numberOrEmpty(r.status); }},
        {"first_status", [](Result r, Judged) { return numberOrEmpty(r.firstStatus); }},
        {"final_url", [](Result r, Judged) -> Value { return r.finalUrl; }},
        {"redirects", [](Result r, Judged) -> Value { return qint64{r.redirects.size()}; }},
        {"redirect_chain", [](Result r, Judged) -> Value { return r.redirects; }},
        {"content_type",
         [](Result r, Judged) -> Value { return printable(QString::fromUtf8(r.header("content-type"))); }},
        {"bytes", [](Result r, Judged) -> Value { return r.bytes; }},
        {"truncated", [](Result r, Judged) -> Value { return r.truncated; }},
        {"start_ms", [](Result r, Judged) { return timeIfStarted(r, r.startedAt); }},
        {"time_ms", [](Result r, Judged) { return timeIfStarted(r, r.duration); }},
        {"attempts", [](Result r, Judged) -> Value { return qint64{r.attempts}; }},
        {"message", [](Result, Judged j) -> Value { return j.message; }},
        {"headers", [](Result r, Judged) -> Value { return r.headers; }},
    };
    return columns;
}

bool writeReport(QIODevice &device, const QList<FetchResult> &results, ReportFormat format,
                 const Policy &policy)
{
    const bool isJson = format == ReportFormat::JsonLines;
    const auto columns = defaultColumnTable().first(defaultColumnTable().size() - (isJson ? 0 : 1));
    QStringList names;
    for (const DefaultColumn &column : columns)
        names.append(QLatin1String(column.name));
    const auto write = [&](QStringView text) { return writeAll(device, text.toUtf8()); };
    if (format == ReportFormat::CsvForExcel && !write(u"\ufeff"))
        return false;
    if (isJson)
        names.append(QStringLiteral("columns")); // The programs put the user's own columns there.
    else if (!write(csvRecord({names.cbegin(), names.cend()})))
        return false;

    for (FetchResult result : results) {
        Judgement judgement = policy ? policy(result) : judge(result);
        judgement.message = maskedText(judgement.message);
        maskSecrets(result);
        QList<Value> values;
        for (const DefaultColumn &column : columns)
            values.append(column.value(result, judgement));
        if (!write(isJson ? jsonRecord(names, values << NamedCells()) : csvRecord(values)))
            return false;
    }
    return flushAll(device);
}

} // namespace batchfetch
