#pragma once

#include "base/text.h"
#include "runs/row.h"

#include <batchfetch/problem.h>

namespace batchfetch {

struct ExportedResult {
    /// What was requested, as far as the export tells.
    QString url;
    PreviousResult found;
    /// Its `index`, or 0.
    qint64 number = 0;
};

/// The rows of a CSV or JSON Lines export, in the order of their list, also if a spreadsheet has sorted them
/// and saved them in its own way. It needs `url` and `verdict`.
Fallible<QList<ExportedResult>> readExportedResults(QStringView text, const QString &sheet = {});

} // namespace batchfetch
