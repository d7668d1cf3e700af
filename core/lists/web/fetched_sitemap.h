#pragma once

#include "lists/formats/formats.h"

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// Explains why a response cannot be used. Returns an empty string if it is complete and successful.
QString fetchErrorOf(const FetchResult &result);

/// Parses a successful response as an XML sitemap, a feed or plain text, any of which may be gzipped.
Fallible<Sitemap> parseSitemapResponse(const FetchResult &result);

/// Returns the URLs on the Sitemap: lines of a robots.txt, as they are written.
QList<ListRow> sitemapsInRobots(const QByteArray &body);

} // namespace batchfetch
