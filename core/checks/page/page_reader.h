#pragma once

#include "base/url/web_url.h"
#include "checks/page/html_page.h"
#include "checks/page/page_decoder.h"
#include "checks/page/pattern.h"
#include "checks/record.h"

namespace batchfetch {

/// What to search for in a body, in addition to the PageFacts.
struct PageSearches {
    QStringList texts{};
    QList<Pattern> sources{};
    /// Whether to fill Page::textStart and Page::sourceStart.
    bool keepsStart = false;
};

/// The result of reading a response.
struct Page {
    enum class Extent { Complete, Truncated, TooLarge, TooComplex, Undecoded, NoBody };

    bool isHtml = false;
    /// How much of the body was read.
    Extent extent = Extent::Complete;
    PageFacts facts;
    Markup markup;
    /// The target of a refresh that acts as a redirect, if there is one.
    QString refresh;

    /// The PageSearches::texts that are in the visible text.
    QStringList foundTexts;
    /// The result for each of PageSearches::sources.
    QList<Pattern::Search> sources;

    /// The length and the start of the normalised visible text.
    qsizetype textLength = 0;
    QString textStart;
    QString sourceStart;
};

/// Reads one response as it arrives, in time and memory that are linear in its size.
class PageReader {
public:
    /// Only this many decoded bytes of a body are read.
    static constexpr qint64 maxBytes = qint64{16} * 1024 * 1024;

    /// `response` needs only its status and its headers.
    PageReader(FetchResult response, WebUrl url, PageSearches searches);

    /// Returns false if the headers alone give the result.
    static bool needsBody(const FetchResult &response, const PageSearches &searches);

    void read(QByteArrayView bytes);
    /// Call this once. `extent` says how much of the body was received.
    Page finish(Page::Extent extent);

private:
    void take(const QString &text);

    FetchResult m_response;
    WebUrl m_url;
    PageSearches m_searches;
    bool m_isUndecoded;
    PageDecoder m_decoder;
    VisibleText m_visibleText;
    std::optional<HtmlPage> m_html;
    QString m_source;
    qint64 m_bytes = 0;
};

/// Returns true if the directives in PageFacts::robots keep a page out of search engines.
bool forbidsIndexing(const QString &robots);

} // namespace batchfetch
