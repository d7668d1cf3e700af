#include "checks/page/page_reader.h"

#include "base/http.h"
#include "base/url/password.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

QString headerText(const FetchResult &response, QByteArrayView name)
{
    return QString::fromUtf8(response.header(name));
}

/// Resolves a URL from an attribute, ignoring the white space that browsers ignore.
QString absolute(const WebUrl &base, QString reference)
{
    reference.removeIf([](QChar c) { return c == u'\t' || isLineEnd(c); });
    return resolveReference(base, reference.trimmed());
}

WebUrl baseOf(const WebUrl &url, const Markup &markup)
{
    const auto base = parseUrl(absolute(url, markup.base));
    return base && !markup.base.isEmpty() ? *base : url;
}

QString canonicalOfHeader(const QString &links)
{
    static const QRegularExpression canonical(
        QStringLiteral(R"(<([^<>]*)>[^<]*?;\s*rel\s*=\s*(?:["'][^"'<]*?)?(?<![\w/-])canonical(?![\w-]))"),
        QRegularExpression::CaseInsensitiveOption);
    return canonical.match(links).captured(1);
}

QString joinedDirectives(const QString &written)
{
    QStringList directives;
    const QStringList parts = written.toLower().replace(u';', u',').split(u',');
    for (const QString &part : parts)
        directives.append(part.simplified());
    directives.removeAll(QString());
    directives.removeDuplicates();
    return directives.join(u", ");
}

/// `markup` is empty unless the body is HTML. `hasSeenHead` is false if part of the <head> may be unread.
PageFacts factsOf(const FetchResult &response, const WebUrl &url, const Markup &markup, bool hasSeenHead)
{
    QString canonical;
    if (!markup.canonical.isEmpty())
        canonical = absolute(baseOf(url, markup), markup.canonical);
    else if (const QString linked = canonicalOfHeader(headerText(response, "link")); !linked.isEmpty())
        canonical = absolute(url, linked);
    bool isElsewhere = false;
    if (const auto parsed = parseUrl(canonical)) {
        canonical = parsed->asSent();
        isElsewhere = canonical != url.asSent();
    }

    const QString robots = joinedDirectives(markup.robots + headerText(response, "x-robots-tag"));
    PageFacts facts{markup.title.text(), markup.h1.text(), markup.description,
                    FactText::of(displayUrl(canonical)), FactText::of(robots)};
    const bool isIndexable = !isElsewhere && !forbidsIndexing(robots);
    if (isSuccessStatus(*response.status) && (hasSeenHead || !isIndexable))
        facts.indexable = isIndexable;
    return facts;
}

/// Returns the target of a refresh that acts as a redirect, or an empty string.
QString refreshTarget(const FetchResult &response, const WebUrl &url, const Markup &markup)
{
    constexpr int maxRefreshSeconds = 10;
    static const QRegularExpression syntax(
        QStringLiteral(
            R"(\A\s*+(?=[\d.])(\d*+)[\d.]*+(?=[\s;,])\s*+[;,]?\s*+(?:url\s*+=\s*+)?(?|"([^"]*)|'([^']*)|(.*)))"),
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch inHeader = syntax.match(headerText(response, "refresh"));
    const QRegularExpressionMatch refresh = inHeader.hasMatch() ? inHeader : syntax.match(markup.refresh);
    if (refresh.capturedView(2).trimmed().isEmpty() || refresh.capturedView(1).toDouble() > maxRefreshSeconds)
        return {};
    QString target = absolute(inHeader.hasMatch() ? url : baseOf(url, markup), refresh.captured(2));
    const auto parsed = parseUrl(target);
    // A browser stays on the page if the target opens an application.
    return (parsed ? parsed->asSent() == url.asSent() : isNonWebLink(target)) ? QString() : target;
}

constexpr qsizetype keptStartLength = 32'768;

bool isHtml(const FetchResult &response)
{
    // Qt joins the values of a repeated header with commas.
    const QByteArray type =
        response.header("content-type").replace(',', ';').split(';').first().trimmed().toLower();
    return type == "text/html" || type == "application/xhtml+xml";
}

} // namespace

bool forbidsIndexing(const QString &robots)
{
    // This must not match "max-image-preview: none" or a directive for another crawler.
    static const QRegularExpression forbidding(QStringLiteral(
        R"((?:^|, )(?:(?:googlebot|bingbot|robots) ?: ?)?[^:,]*?(?<![\w-])(?:noindex|none)(?![\w-]))"));
    return forbidding.match(robots).hasMatch();
}

QString textOfBody(const FetchResult &response)
{
    return PageDecoder(QString::fromLatin1(response.header("content-type")), isHtml(response))
        .decode(response.body, true);
}

PageReader::PageReader(FetchResult response, WebUrl url, PageSearches searches)
    : m_response(std::move(response)), m_url(std::move(url)), m_searches(std::move(searches)),
      m_isUndecoded(!Codings::of(m_response).undecoded.isEmpty()),
      m_decoder(QString::fromLatin1(m_response.header("content-type")), isHtml(m_response)),
      m_visibleText(m_searches.texts, m_searches.keepsStart ? keptStartLength : 0)
{
    if (isHtml(m_response))
        m_html.emplace(m_visibleText);
}

bool PageReader::needsBody(const FetchResult &response, const PageSearches &searches)
{
    return isHtml(response) || !searches.texts.isEmpty() || !searches.sources.isEmpty();
}

void PageReader::read(QByteArrayView bytes)
{
    const qint64 room = maxBytes - std::exchange(m_bytes, m_bytes + bytes.size());
    if (room > 0 && !m_isUndecoded)
        take(m_decoder.decode(bytes.first(std::min<qint64>(room, bytes.size())), false));
}

Page PageReader::finish(Page::Extent extent)
{
    take(m_decoder.decode({}, true));
    Page page;
    page.extent = m_bytes > maxBytes ? Page::Extent::TooLarge : extent;
    if (m_html) {
        m_html->finish();
        page.isHtml = true;
        page.markup = m_html->markup();
        if (m_html->hasGivenUp())
            page.extent = Page::Extent::TooComplex;
    }
    if (m_isUndecoded && m_bytes > 0)
        page.extent = Page::Extent::Undecoded;
    const bool hasSeenHead =
        !page.isHtml || page.extent == Page::Extent::Complete || page.markup.hasReachedBody;
    page.facts = factsOf(m_response, m_url, page.markup, hasSeenHead);
    page.refresh = refreshTarget(m_response, m_url, page.markup);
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
    if (m_html)
        m_html->feed(text);
    else if (!m_searches.texts.isEmpty())
        m_visibleText.add(text);
}

} // namespace batchfetch
