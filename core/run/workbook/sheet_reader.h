#pragma once

#include "workbook/cell_text.h"
#include "workbook/package.h"
#include "workbook/sheet_cells.h"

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
