#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// The row for a line that starts with a URL. Words after the URL stay in `typed`, and are not fetched.
ListRow rowOfLine(QStringView line);

/// The row without a label in brackets after its URL, if it has one.
ListRow withoutLabel(const ListRow &row);

} // namespace batchfetch
