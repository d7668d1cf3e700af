#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// The _redirects file of Netlify and its like, as a redirect map. Nothing for any other text.
std::optional<Fallible<UrlList>> readRedirectsForm(QStringView text, const ListOptions &options);

} // namespace batchfetch
