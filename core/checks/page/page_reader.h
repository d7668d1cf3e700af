#pragma once

#include "base/url/web_url.h"
#include "checks/page/html_page.h"
#include "checks/page/page_decoder.h"
#include "checks/page/pattern.h"
#include "checks/record.h"

namespace batchfetch {

/// What is to be looked for in a body, besides the facts.
struct PageQuestions {
    QStringList texts{};
    QList<Pattern> sources{};
    /// To keep Page::textStart and Page::sourceStart.
    bool keepsStart = false;
};

/// What a response turned out to be.
struct Page {
    enum class Extent { Whole, Truncated, TooLarge, TooComplex, Undecoded, NoBody };

    bool isHtml = false;
    /// How much of the body was read.
    Extent extent = Extent::Whole;
    PageFacts facts;
    Markup markup;
    /// See refreshTarget().
    QString refresh;

    /// Those of PageQuestions::texts that it shows.
    QStringList shownTexts;
    /// One for each of PageQuestions::sources.
    QList<Pattern::Search> sources;

    /// These two are of the folded text.
    qsizetype textLength = 0;
    QString textStart;
    QString sourceStart;
};

/// Reads one response as it arrives, in time and memory that are linear in its size.
class PageReader {
public:
    /// Of a body's decoded bytes. The rest is not looked at.
    static constexpr qint64 mostBytes = qint64{16} * 1024 * 1024;

    /// `response` has the status and the headers.
    PageReader(FetchResult response, WebUrl url, PageQuestions questions);

    /// Whether the body can add anything to what the headers say.
    static bool needsBody(const FetchResult &response, const PageQuestions &questions);

    void read(QByteArrayView bytes);
    /// Call it once. `extent` is how much of the body there was to read.
    Page finish(Page::Extent extent);

private:
    void take(const QString &text);

    FetchResult m_response;
    WebUrl m_url;
    PageQuestions m_questions;
    bool m_isUndecoded;
    PageDecoder m_decoder;
    VisibleText m_shown;
    std::optional<HtmlPage> m_html;
    QString m_source;
    qint64 m_bytes = 0;
};

/// Returns true if the directives in PageFacts::robots keep a page out of search engines.
bool forbidsIndexing(const QString &robots);

} // namespace batchfetch
