#pragma once

#include <batchfetch/report.h>

#include "model/arrangement.h"

namespace batchfetch::ui {

/// Writes the finished rows that pass `filter`, in input order. Returns how many. After a failure the file
/// that was there is still whole.
Fallible<qsizetype> exportTable(const ResultTable &table, const RowFilter &filter, const QString &path,
                                ReportFormat format);

/// Cells that paste into a spreadsheet, with formulas guarded as in CSV.
QString clipboardText(const ResultTable &table, const QList<int> &rows, const QList<int> &columns);

} // namespace batchfetch::ui
