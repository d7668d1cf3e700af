#include "checks/page/page_reader.h"

#include "base/http.h"

namespace batchfetch {
namespace {

constexpr qsizetype keptStart = 32'768;

bool isHtml(const FetchResult &response)
{
    // Qt joins a header that comes twice with a comma.
    const QByteArray type =
        response.header("content-type").replace(',', ';').split(';').first().trimmed().toLower();
    return type == "text/html" || type == "application/xhtml+xml";
}

} // namespace

QString textOfBody(const FetchResult &response)
{
    return PageDecoder(QString::fromLatin1(response.header("content-type")), isHtml(response))
        .decode(response.body, true);
}

PageReader::PageReader(FetchResult response, WebUrl url, PageQuestions questions)
    : m_response(std::move(response)), m_url(std::move(url)), m_questions(std::move(questions)),
      m_isUndecoded(!Codings::of(m_response).undecoded.isEmpty()),
      m_decoder(QString::fromLatin1(m_response.header("content-type")), isHtml(m_response)),
      m_shown(m_questions.texts, m_questions.keepsStart ? keptStart : 0)
{
    if (isHtml(m_response))
        m_html.emplace(m_shown);
}

bool PageReader::needsBody(const FetchResult &response, const PageQuestions &questions)
{
    return isHtml(response) || !questions.texts.isEmpty() || !questions.sources.isEmpty();
}

void PageReader::read(QByteArrayView bytes)
{
    const qint64 room = mostBytes - std::exchange(m_bytes, m_bytes + bytes.size());
    if (room > 0 && !m_isUndecoded)
        take(m_decoder.decode(bytes.first(std::min<qint64>(room, bytes.size())), false));
}

Page PageReader::finish(Page::Extent extent)
{
    take(m_decoder.decode({}, true));
    Page page;
    page.extent = m_bytes > mostBytes ? Page::Extent::TooLarge : extent;
    if (m_html) {
        m_html->finish();
        page.isHtml = true;
        page.markup = m_html->markup();
        if (m_html->hasGivenUp())
            page.extent = Page::Extent::TooComplex;
    }
    if (m_isUndecoded && m_bytes > 0)
        page.extent = Page::Extent::Undecoded;
    const bool hasSeenHead = !page.isHtml || page.extent == Page::Extent::Whole || page.markup.hasReachedBody;
    page.facts = factsOf(m_response, m_url, page.markup, hasSeenHead);
    page.refresh = refreshTarget(m_response, m_url, page.markup);
    page.shownTexts = m_shown.finish();
    for (const Pattern &pattern : std::as_const(m_questions.sources))
        page.sources.append(page.extent == Page::Extent::Undecoded ? Pattern::Search::Absent
                                                                   : pattern.searchIn(m_source));
    page.textLength = m_shown.length();
    page.textStart = m_shown.start();
    page.sourceStart = m_source.left(keptStart);
    return page;
}

void PageReader::take(const QString &text)
{
    if (!m_questions.sources.isEmpty())
        m_source += text;
    else if (m_questions.keepsStart)
        m_source += QStringView(text).left(keptStart - m_source.size());
    if (m_html)
        m_html->feed(text);
    else if (!m_questions.texts.isEmpty())
        m_shown.add(text);
}

} // namespace batchfetch
