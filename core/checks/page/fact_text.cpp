#include "checks/page/fact_text.h"

#include "base/text.h"

namespace batchfetch {

QString FactText::of(QStringView text)
{
    FactText fact;
    fact.add(text);
    return fact.text();
}

void FactText::add(QStringView text)
{
    constexpr int longest = 1000;
    for (const QChar c : text) {
        if (c.isSpace()) {
            m_owesSpace = !m_text.isEmpty();
            continue;
        }
        if (!c.isLowSurrogate())
            m_characters = std::min(m_characters + (m_owesSpace ? 2 : 1), longest + 1);
        if (m_characters > longest)
            return;
        if (std::exchange(m_owesSpace, false))
            m_text += u' ';
        m_text += c;
    }
}

QString FactText::text() const
{
    return printable(m_text);
}

} // namespace batchfetch
