#pragma once

#include <batchfetch/verdict.h>

#include <QIODevice>

#include <functional>

namespace batchfetch {

enum class ReportFormat {
    Csv,
    CsvForExcel, ///< With a byte order mark.
    JsonLines,
};

/// Gives the `verdict` and `message` columns. An empty one stands for judge().
using Policy = std::function<Judgement(const FetchResult &)>;

/// Writes results with the columns of batchfetch-cli to an open device, which stays the caller's.
/// Cookie values and other secrets are written as ***. A file is flushed. Returns false if that or a write
/// failed; the device's errorString() says why. Safe in any thread.
[[nodiscard]] bool writeReport(QIODevice &device, const QList<FetchResult> &results,
                               ReportFormat format = ReportFormat::Csv, const Policy &policy = {});

} // namespace batchfetch
