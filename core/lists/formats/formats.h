#pragma once

#include "lists/url_list.h"

#include <array>
#include <optional>

namespace batchfetch {

/// What the reader of a format returns. It is std::nullopt if the text is in another format.
using FormatResult = std::optional<Fallible<UrlList>>;

/// Reads an XML sitemap. The sitemaps in an index become rows, and are not fetched here.
FormatResult readSitemap(QStringView text, const ListOptions &options);
/// Reads the links in an RSS or Atom feed.
FormatResult readFeed(QStringView text, const ListOptions &options);
/// Reads the links in an HTML page, an HTML fragment or a browser's bookmarks file.
FormatResult readHtml(QStringView text, const ListOptions &options);
/// Reads the requests in a browser's HTTP Archive.
FormatResult readHar(QStringView text, const ListOptions &options);
/// Reads a BatchFetch export in JSON Lines that has user columns. readLines() reads those that have none.
FormatResult readJsonExport(QStringView text, const ListOptions &options);
/// Reads the Redirect directives in an Apache configuration as a redirect map.
FormatResult readHtaccess(QStringView text, const ListOptions &options);
/// Reads a Netlify-style _redirects file as a redirect map.
FormatResult readRedirectsFile(QStringView text, const ListOptions &options);

/// readList() tries these in order, so the formats that are recognised most reliably come first. A text that
/// none of them accepts is read as a table (see table/table.h) or else with readLines().
inline constexpr std::array listFormats{readSitemap,    readFeed,     readHtml,         readHar,
                                        readJsonExport, readHtaccess, readRedirectsFile};

/// Reads one URL per line, or any text with URLs in it. With a base URL, a path counts as a URL too.
Fallible<UrlList> readLines(QStringView text, const ListOptions &options);

/// Returns the name in `options.fileName` in lower case, without its folder and without ".gz".
QString plainFileName(const ListOptions &options);

/// A sitemap or a sitemap index, with the details that web/ needs to follow it.
struct Sitemap {
    /// Returns std::nullopt unless the text is XML with the root element urlset or sitemapindex.
    static std::optional<Fallible<Sitemap>> read(QStringView text);

    ListRows rows;
    bool isIndex = false;
    /// The number of skipped URLs of images, videos and translations.
    qsizetype otherUrls = 0;
    QStringList notices{};
};

/// Adds the notice for Sitemap::otherUrls.
void addOtherUrlsNotice(QStringList &notices, qsizetype otherUrls);

} // namespace batchfetch
