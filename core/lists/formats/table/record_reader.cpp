#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

namespace batchfetch {

bool RecordReader::next(QStringList &cells, QList<QStringView> *written)
{
    while (!m_rest.isEmpty()) {
        cells.clear();
        if (written)
            written->clear();
        m_line = m_nextLine++;
        bool blank = true;
        for (bool more = true; more;) {
            const QStringView before = m_rest;
            QString cell = takeCell();
            if (written && written->size() < maxListColumns)
                written->append(before.chopped(m_rest.size()));
            blank = blank && isBlank(cell);
            if (cells.size() < maxListColumns)
                cells.append(std::move(cell));
            else if (!isBlank(cell))
                m_overflowed = true;
            more = m_rest.startsWith(m_separator);
            m_rest = m_rest.mid(m_rest.startsWith(u"\r\n") ? 2 : 1);
        }
        if (!blank && !(cells.size() == 1 && isCodeFence(cells.first())))
            return true;
    }
    return false;
}

bool RecordReader::endsCell(qsizetype position) const
{
    return position == m_rest.size() || m_rest[position] == m_separator || isLineEnd(m_rest[position]);
}

QString RecordReader::takeCell()
{
    // People who type a table put a space after the separator.
    qsizetype end = 0;
    while (end < m_rest.size() && m_rest[end] == u' ')
        ++end;
    if (const qsizetype closing = closingQuote(end); closing >= 0) {
        QString cell = m_rest.sliced(end + 1, closing - end - 1).toString();
        m_rest = m_rest.sliced(closing + 1);
        m_nextLine += m_isSheet ? 0 : countLineEnds(cell);
        return cell.replace(QLatin1String("\"\""), QLatin1String("\""));
    }
    while (!endsCell(end))
        ++end;
    const QStringView cell = m_rest.first(end);
    m_rest = m_rest.sliced(end);
    return cell.isEmpty() ? QString() : cell.toString();
}

/// Returns -1 unless a quoted cell starts at `opening`. The search stops at the first quote that is not
/// doubled, so many unclosed quotes still take linear time.
qsizetype RecordReader::closingQuote(qsizetype opening) const
{
    if (!m_rest.sliced(opening).startsWith(u'"'))
        return -1;
    qsizetype quote = m_rest.indexOf(u'"', opening + 1);
    while (quote >= 0 && m_rest.sliced(quote + 1).startsWith(u'"'))
        quote = m_rest.indexOf(u'"', quote + 2);
    return quote >= 0 && endsCell(quote + 1) ? quote : -1;
}

} // namespace batchfetch
