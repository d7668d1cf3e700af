#pragma once

#include "base/text.h"
#include "checks/link_rules.h"

#include <batchfetch/problem.h>
#include <batchfetch/verdict.h>

#include <QHash>
#include <QSet>
#include <QStringList>

#include <chrono>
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
    /// An earlier entry of the sitemap has the same URL.
    bool isRepeat = false;

    /// Returns a row that is fetched exactly as it was typed.
    static ListRow of(const QString &url, int line = 0) { return {.typed = url, .url = url, .line = line}; }

    /// Whether the row is an empty cell or a link such as mailto:, and so no mistake.
    [[nodiscard]] bool isNoWebLink() const;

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
    void setPlace(qsizetype index, int source, int line);
    /// Sets ListRow::isRepeat. Call it on the rows of a sitemap.
    void markRepeats();
    [[nodiscard]] bool isRepeat(qsizetype index) const { return m_entries[index].isRepeat; }
    /// `isRemoved` has a value for each row.
    void remove(const std::vector<bool> &isRemoved);

private:
    struct Entry {
        /// The position of the typed text, which is followed by the URL and the note.
        qsizetype start = 0;
        bool isWide = false;
        /// If false, the URL equals the typed text and is not stored again.
        bool hasOwnUrl = false;
        bool isRepeat = false;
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
    QList<quint32> m_cellBounds{0};
    QList<quint32> m_rowBounds{0};
};

inline constexpr qsizetype maxListRows = 1'000'000;
inline constexpr qsizetype maxListBytes = qsizetype{512} * 1024 * 1024;
inline constexpr qsizetype maxListColumns = 16'384;

struct ListOptions {
    /// The name that found_at reports. A name such as links.csv or _redirects also hints at the format.
    QString fileName{};
    /// Each column is a name or a number from 1. Naming any column forces the text to be read as a table.
    QStringList urlColumns{};
    QString expectUrlColumn{};
    QString expectStatusColumn{};
    QStringList expectTextColumns{};
    QString expectSha256Column{};
    /// Rows that start with / are resolved against this URL.
    QString baseUrl{};
    bool forceTable = false;
    /// It is set if the text is a workbook's sheet, to the name that decodeList() returned.
    QString sheet{};
    /// If true, the rows are URLs of sitemaps, and the entries of those are fetched instead.
    bool readsSitemaps = false;
    /// If true, the links on the pages are fetched too.
    bool readsLinks = false;
    /// If true, each row is the start of a crawl.
    bool crawls = false;
    /// The last column has each row's file and line. See toEditableListWithSources().
    bool hasSourceColumn = false;
    /// For a file that was found in a folder, this is its path below that folder.
    QString pathInFolder{};

    /// The columns of the expected URL, status and checksum, which may be empty, and then those of the texts.
    [[nodiscard]] QStringList expectationColumns() const
    {
        return QStringList{expectUrlColumn, expectStatusColumn, expectSha256Column} + expectTextColumns;
    }

    friend bool operator==(const ListOptions &, const ListOptions &) = default;
};

/// The properties that all rows of a list share.
struct ListLayout {
    /// The columns that are kept beside the URL. An unnamed one holds a redirect rule's target or status, and
    /// is hidden.
    QStringList columnNames;
    /// These are indexes into `columnNames`, or -1.
    qsizetype expectUrlColumn = -1;
    qsizetype expectStatusColumn = -1;
    qsizetype expectSha256Column = -1;
    QList<qsizetype> expectTextColumns;

    /// For a table, these are the names of all its columns and the index of the URL column among them.
    QStringList tableColumns;
    qsizetype urlColumn = -1;
    /// The URL that paths were resolved against.
    QString baseUrl;
    /// The sitemap URLs that the user gave.
    QStringList sitemaps{};
    /// The entries of UrlList::sources that came from a server at a public IP address.
    QSet<QString> publicSitemaps{};
    /// The list is an export of BatchFetch, so its columns may be old extracted values.
    bool isOwnExport = false;
    /// The name of the sheet, if the list is one workbook.
    QString sheet{};
    /// The rows are from so many places that found_at is written by default.
    bool showsSources = false;
    LinkRules linkRules{};

    [[nodiscard]] QStringList expectTextNames() const;
};

/// Counts the URLs of documents that have not become rows.
struct SkippedLinks {
    SkippedLinks &operator+=(const SkippedLinks &other);
    void addNotices(QStringList &notices) const;

    qsizetype relative = 0;
    qsizetype nonWeb = 0;
    qsizetype inCode = 0;
    qsizetype notLinks = 0;
};

/// What is known about the links to a row, in a run that follows links.
struct RowLinks {
    /// A link on more pages than this is nearly always in a template, where it is fixed once.
    static constexpr int maxNamedPages = 20;

    /// The text of the link on the page where the row was found.
    QString text{};
    /// The number of pages with the link, and the first of those as indexes into UrlList::sources.
    int pageCount = 0;
    QList<int> pages{};
    bool isEmbedded = false;
    /// See Provenance.
    bool isFromPublicServer = false;
    /// The list had no room for any row after this one.
    bool fillsList = false;
};

/// The rows and sources that pages add to a list. There is an entry in `links` for each row.
struct FoundRows {
    QList<ListRow> rows;
    QList<RowLinks> links;
    QStringList sources;
};

/// A parsed list: the rows to fetch, and the user's other cells.
struct UrlList : ListLayout {
    ListRows rows;
    /// The cells of each row, in the order of `columnNames`.
    CellStore cells;
    /// This has an entry for each row if the run follows links, and is empty otherwise.
    QList<RowLinks> links;
    /// The files, sitemaps and pages that the rows are from.
    QStringList sources;
    /// Maps the row of each unreadable sitemap to the verdict that it gets even if fetching it succeeds.
    QHash<qsizetype, Verdict> unreadSitemaps;
    /// Sentences that tell the user what was skipped or assumed.
    QStringList notices;
    /// Relative links were skipped because there was no base URL.
    bool needsBaseUrl = false;
    /// The notices have these already, unless the file is in a folder. A folder's notices give the sums.
    SkippedLinks skipped;
    /// For a server's file, whose paths are useless without a base URL, this says what it is, as in "These
    /// are redirect rules".
    QString serverFileKind;
    /// If true, *** in a URL replaces a password that was not stored.
    bool cameFromRunFile = false;
    /// The part of the batch timeout that was spent on fetching sitemaps.
    std::chrono::milliseconds timeSpent{0};

    [[nodiscard]] QStringList urls() const;
    /// The number of rows, without those that were found on pages.
    [[nodiscard]] qsizetype listedRows() const
    {
        return linkRules.listedRows < 0 ? rows.size() : linkRules.listedRows;
    }
    /// Makes it the list that the run began with.
    void removeFoundRows();
    /// Returns the addresses that the user has named, if servers supply further rows. See SecretScope.
    [[nodiscard]] QStringList namedAddresses() const;
    /// Returns true if a row is a path, or a relative link was skipped.
    [[nodiscard]] bool hasPaths() const;
};

/// Concatenates lists, matching their columns by name.
Fallible<UrlList> joinLists(QList<UrlList> lists);

Problem tooManyRows();
Problem listTooLarge();

} // namespace batchfetch
