#pragma once

#include "lists/parsed_list.h"

namespace batchfetch {

/// By headings such as Old and New, or Source URL and Target URL, with URLs or paths under both.
std::optional<MapColumns> findMapColumns(const UrlList &table);

} // namespace batchfetch
