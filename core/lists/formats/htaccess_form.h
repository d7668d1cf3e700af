#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// The Redirect lines in a configuration of Apache's, as a redirect map. Nothing for any other text.
std::optional<Fallible<UrlList>> readHtaccessForm(QStringView text, const ListOptions &options);

} // namespace batchfetch
