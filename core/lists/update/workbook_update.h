#pragma once

#include "lists/office/sheet_cells.h"

#include <map>

namespace batchfetch {

struct CellChange {
    QString oldText;
    QString newText;
    /// Of its hyperlink, if it has one.
    QString oldLink;
    QString newLink;
    /// How many URLs it stands for.
    qsizetype urls = 0;
    bool isDone = false;
};

using CellChanges = std::map<CellPlace, CellChange>;

/// The workbook with those cells of one sheet changed, and all else as it was. A cell that a formula works
/// out is left alone, and is not marked as done. `bytes` must have passed readWorkbook(), which has the
/// limits.
Fallible<QByteArray> changeWorkbook(const QByteArray &bytes, const QString &sheet, CellChanges &changes);

} // namespace batchfetch
