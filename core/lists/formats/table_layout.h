#pragma once

#include "lists/formats/records.h"
#include "lists/url_list.h"

#include <optional>

namespace batchfetch {

/// How a table is laid out, as judged from its first 100 records.
struct TableLayout {
    QChar separator;
    bool isSheet = false;
    /// Records above the header, or above the rows if there is none.
    qsizetype titles = 0;
    /// The titles and the header. A header that the user has named, but that stands below URLs, is a row too.
    qsizetype aboveRows = 0;
    /// In those records.
    qsizetype urlsAbove = 0;
    /// Empty if there is none.
    QStringList header;
    /// The first rows.
    QList<QStringList> sample;
};

/// By a named column or by the file's name, either of which outweighs a weak sign of another form.
bool promisesATable(const ListOptions &options);

/// Nothing if the text is not a table.
std::optional<TableLayout> findTableLayout(QStringView text, const ListOptions &options);

/// Past the titles and the header.
RecordReader readerOfRows(QStringView text, const TableLayout &layout);

/// The column that holds the URLs, never `excluded`. -1 if there is none.
qsizetype guessUrlColumn(const TableLayout &layout, const ListOptions &options, qsizetype excluded);

/// Matches a name trimmed and in any case. -1 if there is none.
qsizetype findName(const QStringList &names, QStringView name);
/// By name or by its number from 1, as a user gives it. -1 if `wanted` is empty.
Fallible<qsizetype> findColumn(const QStringList &names, const QString &wanted);
Fallible<QList<qsizetype>> findColumns(const QStringList &names, const QStringList &wanted);
/// For a message.
QString listedNames(const QStringList &names);

} // namespace batchfetch
