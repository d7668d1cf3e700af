#pragma once

#include <batchfetch/fetch_result.h>

#include <QIODevice>

namespace batchfetch {

enum class ReportFormat {
    Csv,
    CsvForExcel, ///< With a byte order mark.
    JsonLines,
};

/// Writes results with the columns of batchfetch-cli to an open device, which stays the caller's.
/// Returns false if a write failed; the device's errorString() says why. Safe in any thread.
[[nodiscard]] bool writeReport(QIODevice &device, const QList<FetchResult> &results,
                               ReportFormat format = ReportFormat::Csv);

} // namespace batchfetch
