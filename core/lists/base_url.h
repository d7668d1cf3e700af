#pragma once

#include "base/url/web_url.h"
#include "lists/url_list.h"

namespace batchfetch {

Fallible<WebUrl> parseBaseUrl(const QString &typed);

/// The origin, with any credentials of the URL in it.
QString originWithLogin(const WebUrl &url);

/// Completes the rows that start with /.
void resolvePaths(const WebUrl &base, UrlList &list);

} // namespace batchfetch
