#include "checks/page/visible_text.h"

namespace batchfetch {
namespace {

/// Returns 0 for a character that is dropped.
char16_t normalisedCharacter(QChar c)
{
    if (c.isSpace())
        return u' ';
    if (c.unicode() < 0x80)
        return c >= u'A' && c <= u'Z' ? c.unicode() + (u'a' - u'A') : c.unicode();
    switch (c.unicode()) {
    case u'‘':
    case u'’': return u'\'';
    case u'“':
    case u'”': return u'"';
    case u'İ':
    case u'ı': return u'i';
    default: return c.category() == QChar::Other_Format ? u'\0' : c.toCaseFolded().unicode();
    }
}

/// Composes a letter with an accent, or the parts of a Korean syllable, if possible. It works on pairs
/// because normalising a whole text takes quadratic time on a long run of accents.
bool composeWith(QChar &letter, QChar next)
{
    if (next.unicode() < 0x300 || !(next.isMark() || (next.unicode() >= 0x1161 && next.unicode() <= 0x11c2)))
        return false;
    const QString composed = (QString(letter) + next).normalized(QString::NormalizationForm_C);
    if (composed.size() == 1)
        letter = normalisedCharacter(composed.front());
    return composed.size() == 1;
}

void appendNormalised(QString &to, QStringView text)
{
    qsizetype size = to.size();
    to.resize(size + text.size());
    QChar *out = to.data();
    for (const QChar c : text) {
        if (size > 0 && composeWith(out[size - 1], c))
            continue;
        const char16_t plain = normalisedCharacter(c);
        if (plain != u'\0' && (plain != u' ' || (size > 0 && out[size - 1] != u' ')))
            out[size++] = plain;
    }
    to.resize(size);
}

} // namespace

QString normalised(QStringView text)
{
    QString plain;
    appendNormalised(plain, text);
    return std::move(plain).trimmed();
}

VisibleText::VisibleText(const QStringList &phrases, qsizetype kept) : m_kept(kept)
{
    for (const QString &phrase : phrases) {
        m_phrases.append({phrase, normalised(phrase)});
        m_overlap = std::max(m_overlap, phrase.size());
    }
}

void VisibleText::add(QStringView text)
{
    constexpr qsizetype searchedAtOnce = 16'384;
    appendNormalised(m_window, text);
    if (m_window.size() >= searchedAtOnce + 2 * m_overlap)
        search();
}

QStringList VisibleText::finish()
{
    search();
    return m_found;
}

void VisibleText::search()
{
    m_phrases.removeIf([&](const auto &phrase) {
        const bool isThere = m_window.contains(phrase.second);
        if (isThere)
            m_found.append(phrase.first);
        return isThere;
    });
    const QStringView fresh = QStringView(m_window).sliced(m_searched);
    m_length += fresh.size();
    m_start += fresh.left(m_kept - m_start.size());
    m_searched = std::min(m_overlap, m_window.size());
    m_window.remove(0, m_window.size() - m_searched);
}

} // namespace batchfetch
