#pragma once

#include <QStringList>

#include <vector>

namespace batchfetch {

struct ListRow {
    /// The text as the user wrote it, which is what the results show.
    QString typed;
    /// The URL to fetch. It is nearly always equal to `typed`.
    QString url;
    /// Tells the user why `url` differs from `typed`, if that matters.
    QString note{};
    /// An index into UrlList::sources.
    int source = 0;
    /// The line number from 1, or 0 if it is not known.
    int line = 0;

    /// Returns a row that is fetched exactly as it was typed.
    static ListRow of(const QString &url, int line = 0) { return {.typed = url, .url = url, .line = line}; }

    friend bool operator==(const ListRow &, const ListRow &) = default;
};

/// Stores rows compactly, because separate strings would take five times the size of the file. A ListRow is
/// built on each access, so do not keep a view into one. Copies are cheap.
class ListRows {
public:
    class Iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = ListRow;
        using difference_type = qsizetype;
        using pointer = void;
        using reference = ListRow;

        Iterator(const ListRows &rows, qsizetype index) : m_rows(&rows), m_index(index) {}
        ListRow operator*() const { return (*m_rows)[m_index]; }
        Iterator &operator++()
        {
            ++m_index;
            return *this;
        }
        friend bool operator==(const Iterator &, const Iterator &) = default;

    private:
        const ListRows *m_rows;
        qsizetype m_index;
    };

    [[nodiscard]] qsizetype size() const { return m_entries.size(); }
    [[nodiscard]] bool isEmpty() const { return m_entries.isEmpty(); }
    [[nodiscard]] ListRow operator[](qsizetype index) const;
    /// Returns an empty row if `index` is past the end.
    [[nodiscard]] ListRow value(qsizetype index) const { return index < size() ? (*this)[index] : ListRow(); }
    [[nodiscard]] Iterator begin() const { return {*this, 0}; }
    [[nodiscard]] Iterator end() const { return {*this, size()}; }
    [[nodiscard]] QList<ListRow> toList() const { return {begin(), end()}; }

    void append(const ListRow &row) { m_entries.append(pack(row)); }
    void replace(qsizetype index, const ListRow &row);
    /// Sets the line of every row from `first` to the end.
    void setLine(qsizetype first, int line);
    /// `isRemoved` has a value for each row.
    void remove(const std::vector<bool> &isRemoved);

private:
    struct Entry {
        /// The position of the typed text, which is followed by the URL and the note.
        qsizetype start = 0;
        bool isWide = false;
        /// If false, the URL equals the typed text and is not stored again.
        bool hasOwnUrl = false;
        int typedSize = 0;
        int urlSize = 0;
        int noteSize = 0;
        int source = 0;
        int line = 0;
    };

    Entry pack(const ListRow &row);

    QList<Entry> m_entries;
    // UTF-8 is not used because it would lose unpaired surrogates and byte order marks.
    QByteArray m_latin1;
    QString m_wide;
};

/// Stores the other cells of a list's rows in one string, because a string for each cell would take several
/// times the size of the file.
class CellStore {
public:
    /// Adds a cell to the current row, which endRow() completes.
    void addCell(QStringView text);
    void endRow() { m_rowBounds.push_back(static_cast<quint32>(m_cellBounds.size() - 1)); }

    /// Returns an empty view past the end of a row. The view is valid until the store changes.
    [[nodiscard]] QStringView cell(qsizetype row, qsizetype column) const;
    [[nodiscard]] QStringList row(qsizetype row) const;
    /// Returns the number of characters, plus one for each cell.
    [[nodiscard]] qsizetype size() const { return m_text.size() + std::ssize(m_cellBounds); }

private:
    [[nodiscard]] qsizetype width(qsizetype row) const;

    QString m_text;
    std::vector<quint32> m_cellBounds{0};
    std::vector<quint32> m_rowBounds{0};
};

} // namespace batchfetch
