#include <batchfetch/report.h>

#include "report/csv_writer.h"
#include "report/json_lines_writer.h"

#include <algorithm>

namespace batchfetch {

bool writeReport(QIODevice &device, const QList<FetchResult> &results, ReportFormat format,
                 const Policy &policy)
{
    const auto writeWith = [&](Writer &&writer) {
        const auto add = [&](const FetchResult &result) {
            return writer.add({.index = result.index,
                               .url = result.url,
                               .record = RowRecord{result, policy ? policy(result) : judge(result)}});
        };
        return writer.begin() && std::all_of(results.begin(), results.end(), add) && writer.finish();
    };
    const QList<Column> known = knownColumns(ReportKind::Results);
    if (format == ReportFormat::JsonLines)
        return writeWith(JsonLinesWriter(device, defaultColumns(known, true) + QList{nestedColumn({})}));
    return writeWith(CsvWriter(device, defaultColumns(known, false), format == ReportFormat::CsvForExcel));
}

} // namespace batchfetch
