#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// The requests in a browser's HTTP Archive. Nothing for any other text.
std::optional<Fallible<UrlList>> readHarForm(QStringView text, const ListOptions &options);

} // namespace batchfetch
