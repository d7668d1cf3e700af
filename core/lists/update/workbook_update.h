#pragma once

#include "lists/office/workbook.h"
#include "lists/update/annotation.h"

#include <map>

namespace batchfetch {

// For all of these, `bytes` must have passed readWorkbook(), which enforces the limits.

/// What Excel calls a table: a named range with its own filters. Its definition repeats the texts of its
/// header cells, and Excel reports the workbook as damaged if they differ.
struct SheetTable {
    QString part;
    CellPosition first{};
    CellPosition last{};
    bool hasHeader = true;
    bool hasTotals = false;
    /// Its columns come from a query, so no others can be added.
    bool isQuery = false;
    QStringList columnNames{};
};

/// One sheet of a workbook, opened to be changed.
struct SheetPart {
    /// `bytes` must outlive the result.
    static Fallible<SheetPart> open(const QByteArray &bytes, const QString &sheet);

    Package package;
    QString name;
    QByteArray xml;
    Package::Relations relations;
    QList<SheetTable> tables{};
};

struct CellChange {
    QString oldText;
    QString newText;
    /// These are the targets of the cell's hyperlink, if it has one.
    QString oldLink;
    QString newLink;
    /// The rows of the list whose URLs this change replaces.
    QList<qsizetype> rows{};
    bool isDone = false;
};

using CellChanges = std::map<CellPosition, CellChange>;

/// Returns the workbook with these cells of one sheet changed, and sets `isDone` on each change that it made.
/// A cell that a formula computes is left alone, and so is the header of a table. The result asks to be
/// recalculated when it is opened.
Fallible<QByteArray> changeWorkbook(const QByteArray &bytes, const QString &sheet, CellChanges &changes);

/// Returns the workbook with the two columns added to one sheet, and to a table or a filter that ends right
/// before them.
Fallible<QByteArray> annotateWorkbook(const QByteArray &bytes, const QString &sheet,
                                      const AnnotatedColumns &columns);

} // namespace batchfetch
