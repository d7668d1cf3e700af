#pragma once

#include "lists/formats/sitemap_form.h"

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// Why a response is no whole and good one. Empty if it is.
QString whyNotFetched(const FetchResult &result);

/// The body of a good response as XML, a feed or plain text, in gzip or not.
Fallible<Sitemap> sitemapIn(const FetchResult &result);

/// The addresses on the Sitemap: lines of a robots.txt, as they are written.
QList<ListRow> sitemapsInRobots(const QByteArray &body);

} // namespace batchfetch
