#include "checks/suspicion/page_fingerprint.h"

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

} // namespace batchfetch
