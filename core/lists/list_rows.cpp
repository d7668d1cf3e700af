#include "lists/list_rows.h"

#include <algorithm>

namespace batchfetch {

ListRow ListRows::operator[](qsizetype index) const
{
    const Entry &entry = m_entries[index];
    qsizetype next = entry.start;
    const auto take = [&](qsizetype length) {
        const qsizetype start = std::exchange(next, next + length);
        if (length == 0)
            return QString();
        return entry.isWide ? QString(m_wide.constData() + start, length)
                            : QString::fromLatin1(m_latin1.constData() + start, length);
    };
    const QString typed = take(entry.typedSize);
    return {typed, entry.hasOwnUrl ? take(entry.urlSize) : typed, take(entry.noteSize), entry.source,
            entry.line};
}

void ListRows::replace(qsizetype index, const ListRow &row)
{
    if ((*this)[index] != row)
        m_entries[index] = pack(row);
}

void ListRows::setLine(qsizetype first, int line)
{
    for (qsizetype index = first; index < size(); ++index)
        m_entries[index].line = line;
}

void ListRows::remove(const std::vector<bool> &isRemoved)
{
    qsizetype kept = 0;
    for (qsizetype index = 0; index < size(); ++index) {
        if (!isRemoved[index])
            m_entries[kept++] = m_entries.at(index);
    }
    m_entries.resize(kept);
}

ListRows::Entry ListRows::pack(const ListRow &row)
{
    const bool hasOwnUrl = row.url != row.typed;
    const QString text = hasOwnUrl || !row.note.isEmpty()
                             ? row.typed + (hasOwnUrl ? row.url : QString()) + row.note
                             : row.typed;
    const bool isWide = std::any_of(text.begin(), text.end(), [](QChar c) { return c.unicode() > 0xff; });
    const Entry entry{isWide ? m_wide.size() : m_latin1.size(),
                      isWide,
                      hasOwnUrl,
                      static_cast<int>(row.typed.size()),
                      static_cast<int>(row.url.size()),
                      static_cast<int>(row.note.size()),
                      row.source,
                      row.line};
    if (isWide)
        m_wide += text;
    else
        m_latin1 += text.toLatin1();
    return entry;
}

} // namespace batchfetch
