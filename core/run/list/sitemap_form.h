#pragma once

#include <run/url_list.h>

namespace batchfetch {

/// XML whose root is urlset or sitemapindex.
bool isSitemap(QStringView text);
Fallible<UrlList> readSitemap(QStringView text);

} // namespace batchfetch
