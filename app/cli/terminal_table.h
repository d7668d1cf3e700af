#pragma once

#include "list/url_list.h"
#include "report/row_format.h"

namespace batchfetch::cli {

/// Aligned columns for a person to read. Rows stream, so widths are settled beforehand; a longer cell is
/// never cut, and pushes the rest of its row along.
RowFormat terminalTable(QList<Column> columns, const UrlList &list, bool colour);

} // namespace batchfetch::cli
