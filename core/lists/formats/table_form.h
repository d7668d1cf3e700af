#pragma once

#include "lists/formats/table_layout.h"

namespace batchfetch {

/// Every record under the header that is not blank is a row, and its other cells travel with it.
Fallible<UrlList> readTable(QStringView text, const TableLayout &layout, const ListOptions &options);

/// Points a table that has been read at the expected columns that `options` names, if any.
std::optional<Problem> chooseExpectations(ListLayout &table, const ListOptions &options);

} // namespace batchfetch
