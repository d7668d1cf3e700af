#pragma once

#include <run/list_reading.h>

namespace batchfetch {

/// By headings such as Old and New, or Source URL and Target URL, with URLs or paths under both.
std::optional<MapColumns> findMapColumns(const UrlList &table);

} // namespace batchfetch
