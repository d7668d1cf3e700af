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
    const bool isWide = std::ranges::any_of(text, [](QChar c) { return c.unicode() > 0xff; });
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

void CellStore::addCell(QStringView text)
{
    m_text += text;
    m_cellBounds.push_back(static_cast<quint32>(m_text.size()));
}

QStringView CellStore::cell(qsizetype row, qsizetype column) const
{
    if (column < 0 || column >= width(row))
        return {};
    const qsizetype at = m_rowBounds[row] + column;
    return QStringView(m_text).sliced(m_cellBounds[at], m_cellBounds[at + 1] - m_cellBounds[at]);
}

QStringList CellStore::row(qsizetype row) const
{
    QStringList cells;
    cells.reserve(width(row));
    for (qsizetype column = 0; column < width(row); ++column)
        cells.append(cell(row, column).toString());
    return cells;
}

qsizetype CellStore::width(qsizetype row) const
{
    return row + 1 < std::ssize(m_rowBounds) ? m_rowBounds[row + 1] - m_rowBounds[row] : 0;
}

} // namespace batchfetch
