#pragma once

#include <QStringList>

#include <vector>

namespace batchfetch {

/// The cells that travel with a list's rows, packed into one string: a string for each cell would take
/// several times the size of the file.
class CellStore {
public:
    /// Adds to the row that endRow() will close.
    void addCell(QStringView text);
    void endRow();

    /// Empty beyond the end of a row. Valid until the store changes.
    [[nodiscard]] QStringView cell(qsizetype row, qsizetype column) const;
    [[nodiscard]] QStringList row(qsizetype row) const;
    /// In characters, with one more for each cell.
    [[nodiscard]] qsizetype size() const { return m_text.size() + std::ssize(m_cellBounds); }

private:
    [[nodiscard]] qsizetype width(qsizetype row) const;

    QString m_text;
    std::vector<quint32> m_cellBounds{0};
    std::vector<quint32> m_rowBounds{0};
};

} // namespace batchfetch
