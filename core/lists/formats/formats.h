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
/// Reads the maps in an nginx configuration, or a file of their entries, as a redirect map.
FormatResult readNginxMap(QStringView text, const ListOptions &options);
/// Reads the redirects of a vercel.json as a redirect map.
FormatResult readVercelJson(QStringView text, const ListOptions &options);
/// Reads an access log that is in memory. readSources() streams one from a file.
FormatResult readAccessLog(QStringView text, const ListOptions &options);
/// Reads a file whose name says that it is Markdown.
FormatResult readMarkdown(QStringView text, const ListOptions &options);
/// Reads a file whose name says that it is reStructuredText or AsciiDoc.
FormatResult readTextMarkup(QStringView text, const ListOptions &options);
/// Reads an OpenDocument text or presentation that is saved as a single XML file.
FormatResult readFlatOpenDocument(QStringView text, const ListOptions &options);
/// Reads the URLs in the text and the attributes of any XML.
FormatResult readAnyXml(QStringView text, const ListOptions &options);

/// readList() tries these in order, so the formats that are recognised most reliably come first. A text that
/// none of them accepts is read as a table (see table/table.h) or else with readLines().
inline constexpr std::array listFormats{
    readMarkdown, readTextMarkup,    readSitemap,          readFeed,      readHtml,
    readHar,      readJsonExport,    readVercelJson,       readAccessLog, readNginxMap,
    readHtaccess, readRedirectsFile, readFlatOpenDocument, readAnyXml};

/// Reads only the URLs in a text. Unlike readLines(), it makes no row of anything else.
Fallible<UrlList> readProse(QStringView text, const ListOptions &options);
/// Reads one URL per line, or any text with URLs in it. With a base URL, a path counts as a URL too.
Fallible<UrlList> readLines(QStringView text, const ListOptions &options);

/// Returns the name in `options.fileName` in lower case, without its folder and without ".gz".
QString plainFileName(const ListOptions &options);

/// Whether plainFileName() ends in a dot and one of the extensions.
bool hasExtension(const ListOptions &options, std::initializer_list<QStringView> extensions);

inline bool isMarkdown(const ListOptions &options)
{
    return hasExtension(options, {u"md", u"markdown", u"mdx"});
}

/// Puts spaces in place of the code and the texts of links, where a URL is no link. All else keeps its
/// position.
QString withoutCodeAndLinkTexts(QStringView markdown, const ListOptions &options);

/// Returns the links of a PDF, which is the only kind of file that it accepts.
FormatResult readPdf(const QByteArray &bytes, const ListOptions &options);
inline bool isPdf(const QByteArray &bytes)
{
    return bytes.startsWith("%PDF-");
}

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
