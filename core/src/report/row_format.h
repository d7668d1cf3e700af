#pragma once

#include <batchfetch/report.h>

#include "report/columns.h"

namespace batchfetch {

/// Turns rows into the bytes of a report.
struct RowFormat {
    /// What comes before the first row.
    QByteArray head;
    /// One row with its line end.
    std::function<QByteArray(const ReportRow &)> row;
};

RowFormat rowFormat(ReportFormat format, const QList<Column> &columns);

/// Whether a file's extension asks for JSON Lines.
bool namesJsonLines(const QString &path);

/// Writes the rows 0 to `count` - 1 that `rowAt` gives, with all columns. False if a write failed.
bool writeRows(QIODevice &device, ReportFormat format, const QStringList &inputNames, qsizetype count,
               const std::function<ReportRow(qsizetype)> &rowAt);

} // namespace batchfetch
