#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// RSS of any version, or Atom. Nothing for any other text.
std::optional<Fallible<UrlList>> readFeedForm(QStringView text, const ListOptions &options);

} // namespace batchfetch
