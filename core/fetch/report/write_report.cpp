#include "base/url/password.h"
#include "fetch/report/csv_writer.h"
#include "fetch/report/json_lines_writer.h"
#include "fetch/report/masking.h"

#include <batchfetch/report.h>

#include <algorithm>

namespace batchfetch {

bool writeReport(QIODevice &device, const QList<FetchResult> &results, ReportFormat format,
                 const Policy &policy)
{
    const auto writeWith = [&](Writer &&writer) {
        const auto add = [&](const FetchResult &result) {
            RowRecord record{result, policy ? policy(result) : judge(result)};
            maskSecrets(record);
            return writer.add(
                {.index = result.index, .url = displayUrl(result.url), .record = std::move(record)});
        };
        return writer.begin() && std::all_of(results.begin(), results.end(), add) && writer.finish();
    };
    const QList<Column> known = knownColumns(ReportKind::Results);
    if (format == ReportFormat::JsonLines)
        return writeWith(JsonLinesWriter(device, defaultColumns(known, true) + QList{nestedColumn({})}));
    return writeWith(CsvWriter(device, defaultColumns(known, false), format == ReportFormat::CsvForExcel));
}

} // namespace batchfetch
