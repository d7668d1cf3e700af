#pragma once

#include "base/url/web_url.h"
#include "checks/page/link_search.h"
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
    /// Whether to fill Page::anchors and Page::links.
    bool findsAnchors = false;
    bool findsLinks = false;
    /// If set, this hears the page's HTML too. It must outlive the reader.
    HtmlParser::Listener *listener = nullptr;
};

/// The result of reading a response.
struct Page {
    enum class Extent { Complete, Truncated, TooLarge, Undecoded, NoBody, NotShown };

    /// Returns the end of a sentence, or an empty string if the whole body was read.
    static QString whyIncomplete(Extent extent);

    bool isHtml = false;
    /// Whether a browser has run its scripts.
    bool isRendered = false;
    /// How much of the body was read.
    Extent extent = Extent::Complete;
    /// Whether the part that was read has nothing but white space.
    bool isBlank = true;
    PageFacts facts;
    /// The end of a sentence that says why `facts.indexable` is false, or why robots.txt leaves it unknown.
    QString whyNotIndexable;
    Markup markup;
    /// This is set only for HTML that was read to its end, and that does not leave its content to a script.
    std::optional<PageAnchors> anchors;
    /// This is set only for HTML.
    std::optional<PageLinks> links;
    /// The target of a refresh that acts as a redirect, if there is one.
    QString refresh;

    /// The PageSearches::texts that are in the visible text.
    QStringList foundTexts;
    /// The result for each of PageSearches::sources.
    QList<Pattern::Search> sources;

    /// A ContentReader fills these in. The note has a sentence for each part that could not be determined.
    Content content;
    QString contentNote;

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
    void begin();
    void take(const QString &text);

    FetchResult m_response;
    WebUrl m_url;
    PageSearches m_searches;
    bool m_isUndecoded;
    /// The first bytes, which wait here until the body's type is known.
    QByteArray m_start;
    std::optional<PageDecoder> m_decoder;
    VisibleText m_visibleText;
    HtmlPage m_html{m_visibleText};
    AnchorSearch m_anchors;
    LinkSearch m_links;
    /// This is set only for HTML.
    std::optional<HtmlParser> m_parser;
    bool m_isBlank = true;
    QString m_source;
    qint64 m_bytes = 0;
};

} // namespace batchfetch
