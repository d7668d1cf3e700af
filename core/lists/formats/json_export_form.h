#pragma once

#include "lists/url_list.h"

#include <optional>

namespace batchfetch {

/// Reads an export in JSON Lines that has columns of the user's, as a table of its URLs and those. Nothing
/// for any other text, of which the reader of lines takes the URLs.
std::optional<Fallible<UrlList>> readJsonExport(QStringView text, const ListOptions &options);

} // namespace batchfetch
