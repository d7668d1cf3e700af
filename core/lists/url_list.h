#pragma once

#include "base/text.h"
#include "lists/cell_store.h"
#include "lists/list_rows.h"

#include <batchfetch/problem.h>
#include <batchfetch/verdict.h>

#include <QHash>
#include <QStringList>

#include <chrono>

namespace batchfetch {

inline constexpr qsizetype maxListRows = 1'000'000;
inline constexpr qsizetype maxListBytes = qsizetype{512} * 1024 * 1024;
inline constexpr qsizetype maxListColumns = 16'384;

struct ListOptions {
    /// Where the rows are found. A name such as links.csv or _redirects is also a sign of the form.
    QString fileName{};
    /// Each a name, or a number from 1. Any of them forces a table.
    QStringList urlColumns{};
    QString expectUrlColumn{};
    QString expectStatusColumn{};
    QStringList expectTextColumns{};
    /// What a row that starts with / is resolved against.
    QString baseUrl{};
    bool forceTable = false;
    /// The text is that of the workbook's sheet with this name, as decodeList() gives it.
    QString sheet{};
    /// The rows are the addresses of sitemaps, whose entries are to be fetched in their place.
    bool readsSitemaps = false;

    friend bool operator==(const ListOptions &, const ListOptions &) = default;
};

/// What holds for all rows of a list.
struct ListLayout {
    /// The input's other columns. One with no name holds what a rule expects, and is not shown.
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
    /// The addresses at which its sitemaps were asked for.
    QStringList sitemaps{};
    /// Those of UrlList::sources that a server at a public address has given.
    QStringList publicSitemaps{};

    [[nodiscard]] QStringList expectTextNames() const;
    /// It has come from a server's redirect rules.
    [[nodiscard]] bool isOfRules() const { return columnNames.contains(QString()); }
};

/// A list as it was read: rows to fetch, and whatever else the user had beside them.
struct UrlList : ListLayout {
    ListRows rows;
    /// Under `columnNames`.
    CellStore cells;
    /// The files and sitemaps that the rows are from.
    QStringList sources;
    /// The rows that stand for a sitemap that could not be read, each with its verdict if it is fetched well.
    QHash<qsizetype, Verdict> unreadSitemaps;
    /// What was skipped or assumed.
    QStringList notices;
    /// Relative links were left out for want of a base URL.
    bool lacksBase = false;
    /// So a *** in a URL is a password that was not stored.
    bool cameFromRunFile = false;
    /// How much of the batch timeout went on fetching the list itself, from sitemaps.
    std::chrono::milliseconds timeSpent{0};

    [[nodiscard]] QStringList urls() const;
    /// Whether a row is typed as a path, or was left out as a relative link.
    [[nodiscard]] bool hasPaths() const;
};

/// One list after another, with columns matched by name.
Fallible<UrlList> joinLists(QList<UrlList> lists);

Problem tooManyRows();
Problem listTooLarge();

} // namespace batchfetch
