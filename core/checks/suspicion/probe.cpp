#include "checks/suspicion/suspicion.h"

#include "base/http.h"

#include <algorithm>

namespace batchfetch {

PageFingerprint::PageFingerprint(const Page &page, const WebUrl &asked)
    : m_title(page.facts.title), m_heading(wordsOf(folded(page.markup.heading.text()))),
      m_text(wordsOf(page.textStart)),
      m_address(wordsOf(folded(QUrl::fromPercentEncoding(asked.pathAndQuery.toUtf8())))),
      m_length(page.textLength)
{
}

bool PageFingerprint::isLike(const PageFingerprint &other) const
{
    // A real page under the same menus may have only a few words of its own.
    const qsizetype fewWords = std::min<qsizetype>(5, std::ssize(m_text) / 10);
    const qsizetype fewCharacters = 300 + m_length / 10;
    return !m_text.empty() && !other.m_text.empty() && m_title == other.m_title &&
           std::abs(m_length - other.m_length) <= fewCharacters && surplus(m_heading, other.m_heading) == 0 &&
           other.surplus(other.m_heading, m_heading) == 0 && surplus(m_text, other.m_text) <= fewWords &&
           other.surplus(other.m_text, m_text) <= fewWords;
}

PageFingerprint::Words PageFingerprint::wordsOf(QStringView foldedText)
{
    const auto isInWord = [](QChar c) { return c.isLetterOrNumber(); };
    Words words;
    for (const QChar *at = foldedText.begin(); at != foldedText.end();) {
        const QChar *start = std::find_if(at, foldedText.end(), isInWord);
        at = std::find_if_not(start, foldedText.end(), isInWord);
        if (start != at && std::none_of(start, at, [](QChar c) { return c.isDigit(); }))
            words.push_back(qHash(QStringView(start, at)));
    }
    std::sort(words.begin(), words.end());
    return {words.begin(), std::unique(words.begin(), words.end())};
}

qsizetype PageFingerprint::surplus(const Words &ours, const Words &theirs) const
{
    return std::count_if(ours.begin(), ours.end(), [&](std::size_t word) {
        return !std::binary_search(theirs.begin(), theirs.end(), word) &&
               !std::binary_search(m_address.begin(), m_address.end(), word);
    });
}

QList<WebUrl> originsToProbe(const FetchResult &row)
{
    if (causeOf(row) != Cause::None || !isSuccessStatus(row.status.value_or(0)))
        return {};
    const RedirectChain way(row);
    QList<WebUrl> origins{way.urls.first()};
    if (way.urls.last().origin() != way.urls.first().origin())
        origins.append(way.urls.last());
    origins.removeIf([](const WebUrl &url) { return url.host.isEmpty(); });
    return origins;
}

CatchAll::CatchAll(const FetchResult &probe, PageFingerprint likeness)
    : m_way(probe), m_likeness(std::move(likeness))
{
}

std::optional<Suspicion> CatchAll::suspicionOf(const RedirectChain &way,
                                               const PageFingerprint &likeness) const
{
    const WebUrl &probed = m_way.urls.first();
    const WebUrl &reached = way.urls.last();
    // Within its own site that is to-home's matter, and from another it is a link to the home page.
    const bool isHome =
        meansHomePage(way.urls.first()) || (isHomePage(reached) && reached.origin() == probed.origin());
    if (isHome || way.leadsToFragment)
        return std::nullopt;
    const bool endsAlike = reached.asSent() == m_way.urls.last().asSent();
    if (!endsAlike && !m_likeness.isLike(likeness))
        return std::nullopt;
    const QString evidence = endsAlike ? Text::tr("A made-up address, %1, ends here too.")
                                       : Text::tr("A made-up address, %1, gives the same title and text.");
    return Suspicion{"soft-404",
                     evidence.arg(excerpt(probed.asSent())) + u' ' +
                         Text::tr("The page is probably missing. Check it in a browser."),
                     endsAlike};
}

} // namespace batchfetch
