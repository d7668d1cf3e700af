#pragma once

#include "base/text.h"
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
    /// The name that found_at reports. A name such as links.csv or _redirects also hints at the format.
    QString fileName{};
    /// Each column is a name or a number from 1. Naming any column forces the text to be read as a table.
    QStringList urlColumns{};
    QString expectUrlColumn{};
    QString expectStatusColumn{};
    QStringList expectTextColumns{};
    /// Rows that start with / are resolved against this URL.
    QString baseUrl{};
    bool forceTable = false;
    /// It is set if the text is a workbook's sheet, to the name that decodeList() returned.
    QString sheet{};
    /// If true, the rows are URLs of sitemaps, and the entries of those are fetched instead.
    bool readsSitemaps = false;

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
    QList<qsizetype> expectTextColumns;

    /// For a table, these are the names of all its columns and the index of the URL column among them.
    QStringList tableColumns;
    qsizetype urlColumn = -1;
    /// The URL that paths were resolved against.
    QString baseUrl;
    /// The sitemap URLs that the user gave.
    QStringList sitemaps{};
    /// The entries of UrlList::sources that came from a server at a public IP address.
    QStringList publicSitemaps{};

    [[nodiscard]] QStringList expectTextNames() const;
    /// Returns true if the list was made from a server's redirect rules.
    [[nodiscard]] bool isFromRedirectRules() const { return columnNames.contains(QString()); }
};

/// A parsed list: the rows to fetch, and the user's other cells.
struct UrlList : ListLayout {
    ListRows rows;
    /// The cells of each row, in the order of `columnNames`.
    CellStore cells;
    /// The files and sitemaps that the rows are from.
    QStringList sources;
    /// Maps the row of each unreadable sitemap to the verdict that it gets even if fetching it succeeds.
    QHash<qsizetype, Verdict> unreadSitemaps;
    /// Sentences that tell the user what was skipped or assumed.
    QStringList notices;
    /// Relative links were skipped because there was no base URL.
    bool needsBaseUrl = false;
    /// If true, *** in a URL replaces a password that was not stored.
    bool cameFromRunFile = false;
    /// The part of the batch timeout that was spent on fetching sitemaps.
    std::chrono::milliseconds timeSpent{0};

    [[nodiscard]] QStringList urls() const;
    /// Returns true if a row is a path, or a relative link was skipped.
    [[nodiscard]] bool hasPaths() const;
};

/// Concatenates lists, matching their columns by name.
Fallible<UrlList> joinLists(QList<UrlList> lists);

/// Appends counted(count, one, many) to `notices`, unless `count` is 0 or less.
void addCountNotice(QStringList &notices, qsizetype count, const QString &one, const QString &many);

Problem tooManyRows();
Problem listTooLarge();

} // namespace batchfetch
