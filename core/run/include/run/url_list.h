#pragma once

#include <run/cell_store.h>
#include <run/core_values.h>

#include <QStringList>

namespace batchfetch {

inline constexpr qsizetype maxListRows = 1'000'000;
inline constexpr qsizetype maxListBytes = qsizetype{512} * 1024 * 1024;
inline constexpr qsizetype maxListColumns = 16'384;

struct ListOptions {
    /// A .csv or .tsv name is a sign of a table.
    QString fileName{};
    /// Each a name, or a number from 1. Any of them forces a table.
    QString urlColumn{};
    QString expectUrlColumn{};
    QString expectStatusColumn{};
    QStringList expectTextColumns{};
    /// What a row that starts with / is resolved against.
    QString baseUrl{};
    bool forceTable = false;

    friend bool operator==(const ListOptions &, const ListOptions &) = default;
};

struct ListRow {
    /// What the results show.
    QString typed;
    /// What is fetched. Nearly always the same string.
    QString url;
    /// How the one became the other, where a person should know.
    QString note;
};

/// What holds for all rows of a list.
struct ListLayout {
    /// The input's other columns.
    QStringList columnNames;
    /// Positions among those columns, or -1.
    qsizetype expectUrlColumn = -1;
    qsizetype expectStatusColumn = -1;
    QList<qsizetype> expectTextColumns;

    /// For a table, the names of all its columns and which of them holds the URLs.
    QStringList tableColumns;
    qsizetype urlColumn = -1;
    /// What its paths were resolved against.
    QString baseUrl;

    [[nodiscard]] QStringList expectTextNames() const;
};

/// A list as it was read: rows to fetch, and whatever else the user had beside them.
struct UrlList : ListLayout {
    QList<ListRow> rows;
    /// Under `columnNames`.
    CellStore cells;
    /// What was skipped or assumed.
    QStringList notices;
    /// So a *** in a URL is a password that was not stored.
    bool cameFromRunFile = false;

    [[nodiscard]] QStringList urls() const;
};

/// One list after another, with columns matched by name.
Fallible<UrlList> joinLists(QList<UrlList> lists);

Problem tooManyRows();

} // namespace batchfetch
