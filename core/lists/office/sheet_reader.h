#pragma once

#include "lists/office/cell_text.h"
#include "lists/office/package.h"
#include "lists/office/sheet_cells.h"

namespace batchfetch {

/// What the sheets of a workbook have in common.
struct SharedParts {
    void readStrings(XmlReader &xml);
    void readStyles(XmlReader &xml);

    /// The shared strings, and then the texts of cells.
    TextPool texts;
    std::vector<TextPool::Span> strings;
    std::vector<NumberFormat> formatOfStyle;
    bool countsFrom1904 = false;
};

struct ReadSheet {
    SheetCells cells;
    qsizetype formulasWithoutValue = 0;
};

/// `shared` must outlive the result.
Fallible<ReadSheet> readSheet(Package &package, const QString &part, SharedParts &shared);

} // namespace batchfetch
