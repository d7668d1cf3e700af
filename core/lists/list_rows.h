#pragma once

#include <QStringList>

namespace batchfetch {

struct ListRow {
    /// What the results show.
    QString typed;
    /// What is fetched. Nearly always the same string.
    QString url;
    /// How the one became the other, where a person should know.
    QString note;
    /// Among UrlList::sources.
    int source = 0;
    /// From 1, or 0 where there are no lines to speak of.
    int line = 0;

    friend bool operator==(const ListRow &, const ListRow &) = default;
};

/// A list's rows, packed: as strings they would take five times the size of the file. Each is made anew when
/// it is asked for, so keep no view of one. Copies are cheap.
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
    /// An empty row beyond the end.
    [[nodiscard]] ListRow value(qsizetype index) const { return index < size() ? (*this)[index] : ListRow(); }
    [[nodiscard]] Iterator begin() const { return {*this, 0}; }
    [[nodiscard]] Iterator end() const { return {*this, size()}; }
    [[nodiscard]] QList<ListRow> toList() const { return {begin(), end()}; }

    void append(const ListRow &row) { m_entries.append(pack(row)); }
    void replace(qsizetype index, const ListRow &row);
    /// For the rows from `first` on.
    void setLine(qsizetype first, int line);
    /// `isRemoved` has a value for each row.
    void remove(const std::vector<bool> &isRemoved);

private:
    struct Entry {
        /// Of the three texts, which follow one another.
        qsizetype start = 0;
        bool isWide = false;
        /// Else the URL is what was typed, and is not stored again.
        bool hasOwnUrl = false;
        int typedSize = 0;
        int urlSize = 0;
        int noteSize = 0;
        int source = 0;
        int line = 0;
    };

    Entry pack(const ListRow &row);

    QList<Entry> m_entries;
    // Not UTF-8, which would lose half of a surrogate pair and a byte order mark.
    QByteArray m_latin1;
    QString m_wide;
};

} // namespace batchfetch
