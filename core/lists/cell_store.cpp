#include "lists/cell_store.h"

namespace batchfetch {

void CellStore::addCell(QStringView text)
{
    m_text += text;
    m_cellBounds.push_back(static_cast<quint32>(m_text.size()));
}

void CellStore::endRow()
{
    m_rowBounds.push_back(static_cast<quint32>(m_cellBounds.size() - 1));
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
