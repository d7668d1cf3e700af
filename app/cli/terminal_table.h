#pragma once

#include "list/url_list.h"
#include "report/row_format.h"

namespace batchfetch::cli {

struct Screen {
    /// In characters. 0 is no limit.
    int width = 0;
    bool colour = false;
};

/// Aligned columns for a person to read. Rows stream, so widths are settled beforehand; a longer cell is
/// never cut, and pushes the rest of its row along. A final message that does not fit goes on lines of its
/// own.
RowFormat terminalTable(QList<Column> columns, const UrlList &list, Screen screen);

} // namespace batchfetch::cli
