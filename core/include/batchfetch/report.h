#pragma once

#include <batchfetch/verdict.h>

#include <QIODevice>

#include <functional>

namespace batchfetch {

enum class ReportFormat {
    Csv,
    CsvForExcel, ///< The CSV starts with a byte order mark.
    JsonLines,
};

/// Provides the `verdict` and `message` columns. If it is empty, judge() is used.
using Policy = std::function<Judgement(const FetchResult &)>;

/// Writes results with the columns of batchfetch-cli to an open device, which the caller still owns. Cookie
/// values and other secrets are written as ***. A file is flushed. It returns false if a write or the flush
/// failed, and the device's errorString() then says why. It is safe in any thread.
[[nodiscard]] bool writeReport(QIODevice &device, const QList<FetchResult> &results,
                               ReportFormat format = ReportFormat::Csv, const Policy &policy = {});

} // namespace batchfetch
