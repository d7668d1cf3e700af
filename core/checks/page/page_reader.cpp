#include "checks/page/page_reader.h"

#include "base/http.h"
#include "base/url/password.h"
#include "checks/indexing/indexing.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Returns the target of a refresh that acts as a redirect, or an empty string.
QString refreshTarget(const FetchResult &response, const WebUrl &url, const Markup &markup)
{
    constexpr int maxRefreshSeconds = 10;
    static const QRegularExpression syntax(
        QStringLiteral(
            R"(\A\s*+(?=[\d.])(\d*+)[\d.]*+(?=[\s;,])\s*+[;,]?\s*+(?:url\s*+=\s*+)?(?|"([^"]*)|'([^']*)|(.*)))"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch inHeader = syntax.match(QString::fromUtf8(response.header("refresh")));
    const QRegularExpressionMatch refresh = inHeader.hasMatch() ? inHeader : syntax.match(markup.refresh);
    if (refresh.capturedView(2).trimmed().isEmpty() || refresh.capturedView(1).toDouble() > maxRefreshSeconds)
        return {};
    QString target = absoluteUrl(inHeader.hasMatch() ? url : markup.baseOn(url), refresh.captured(2));
    const auto parsed = parseUrl(target);
    // A browser stays on the page if the target opens an application.
    return (parsed ? parsed->asSent() == url.asSent() : isNonWebLink(target)) ? QString() : target;
}

constexpr qsizetype keptStartLength = 32'768;

} // namespace

QString Page::whyIncomplete(Extent extent)
{
    switch (extent) {
    case Extent::Complete: break;
    case Extent::Truncated: return Text::tr("the body was truncated. Allow more bytes");
    case Extent::TooLarge:
        return Text::tr("only the first %1 MiB of a body are read").arg(PageReader::maxBytes >> 20);
    case Extent::Undecoded:
        return Text::tr("its body is compressed in a way that BatchFetch does not decode");
    case Extent::NoBody: return Text::tr("a HEAD request returns no body");
    case Extent::NotShown: return Text::tr("the browser does not show it as a page");
    }
    return {};
}

PageReader::PageReader(FetchResult response, WebUrl url, PageSearches searches)
    : m_response(std::move(response)), m_url(std::move(url)), m_searches(std::move(searches)),
      m_isUndecoded(!Codings::of(m_response).undecoded.isEmpty()),
      m_visibleText(m_searches.texts, m_searches.keepsStart ? keptStartLength : 0)
{
    if (!lacksMediaType(m_response))
        begin();
}

bool PageReader::needsBody(const FetchResult &response, const PageSearches &searches)
{
    return BodyType::of(response).isHtml || lacksMediaType(response) || !searches.texts.isEmpty() ||
           !searches.sources.isEmpty();
}

void PageReader::begin()
{
    const BodyType type = BodyType::of(m_response, m_start);
    m_decoder.emplace(QString::fromLatin1(m_response.header("content-type")), type.isHtml);
    std::vector<HtmlParser::Listener *> listeners{&m_html, m_searches.findsAnchors ? &m_anchors : nullptr,
                                                  m_searches.findsLinks ? &m_links : nullptr,
                                                  m_searches.listener};
    std::erase(listeners, nullptr);
    if (type.isHtml)
        m_parser.emplace(std::move(listeners),
                         type.isXml ? HtmlParser::Syntax::Xml : HtmlParser::Syntax::Html);
    take(m_decoder->decode(std::exchange(m_start, {}), false));
}

void PageReader::read(QByteArrayView bytes)
{
    const qint64 room = maxBytes - std::exchange(m_bytes, m_bytes + bytes.size());
    if (room <= 0 || m_isUndecoded)
        return;
    bytes.truncate(std::min<qint64>(room, bytes.size()));
    if (!m_decoder) {
        if (m_start.append(bytes).size() >= BodyType::sniffedBytes)
            begin();
    } else if (m_parser || !m_searches.texts.isEmpty() || !m_searches.sources.isEmpty()) {
        take(m_decoder->decode(bytes, false));
    }
}

Page PageReader::finish(Page::Extent extent)
{
    if (!m_decoder)
        begin();
    take(m_decoder->decode({}, true));
    if (m_parser)
        m_parser->finish();
    Page page;
    page.isHtml = m_parser.has_value();
    page.extent = m_bytes > maxBytes ? Page::Extent::TooLarge : extent;
    if (m_isUndecoded && m_bytes > 0)
        page.extent = Page::Extent::Undecoded;
    page.isBlank = m_isBlank;
    const Markup &markup = page.markup = m_html.markup();
    const bool isWhole = page.extent == Page::Extent::Complete;
    if (page.isHtml && isWhole && m_searches.findsAnchors &&
        (m_response.status < 204 || m_response.status > 206) && (markup.hasContent || !markup.hasScript))
        page.anchors = std::move(m_anchors.anchors);
    if (page.isHtml && m_searches.findsLinks)
        page.links = m_links.finish(m_url, markup, page.anchors ? &*page.anchors : nullptr);

    const Indexing indexing = Indexing::of(m_response, m_url, markup);
    page.facts = {markup.title.text(), markup.h1.text(), markup.description,
                  FactText::of(displayUrl(indexing.canonical)), FactText::of(indexing.directives)};
    page.whyNotIndexable = indexing.obstacle;
    const bool hasSeenHead = !page.isHtml || isWhole || markup.hasReachedBody;
    if (isSuccessStatus(*m_response.status) && (hasSeenHead || !indexing.obstacle.isEmpty()))
        page.facts.indexable = indexing.obstacle.isEmpty();
    page.refresh = refreshTarget(m_response, m_url, markup);
    page.foundTexts = m_visibleText.finish();
    for (const Pattern &pattern : std::as_const(m_searches.sources))
        page.sources.append(page.extent == Page::Extent::Undecoded ? Pattern::Search::Absent
                                                                   : pattern.searchIn(m_source));
    page.textLength = m_visibleText.length();
    page.textStart = m_visibleText.start();
    page.sourceStart = m_source.left(keptStartLength);
    return page;
}

void PageReader::take(const QString &text)
{
    if (!m_searches.sources.isEmpty())
        m_source += text;
    else if (m_searches.keepsStart)
        m_source += QStringView(text).left(keptStartLength - m_source.size());
    m_isBlank = m_isBlank && trimInvisible(text).isEmpty();
    if (m_parser)
        m_parser->feed(text);
    else if (!m_searches.texts.isEmpty())
        m_visibleText.add(text);
}

} // namespace batchfetch
