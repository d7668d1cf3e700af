#pragma once

#include "lists/url_list.h"

#include <optional>

namespace batchfetch {

/// Splits text into records and cells as in RFC 4180, except that a quote which is not closed at the end of a
/// cell is an ordinary character. CR, LF and CRLF end a record.
class RecordReader {
public:
    /// With `isSheet`, each record counts as one line even if its cells contain line ends.
    RecordReader(QStringView text, QChar separator, bool isSheet = false)
        : m_rest(text), m_separator(separator), m_isSheet(isSheet)
    {
    }

    /// Reads the next record that is neither blank nor a code fence, and returns false at the end. `written`
    /// receives the cells as they appear in the text, with their quotes.
    bool next(QStringList &cells, QList<QStringView> *written = nullptr);
    /// Returns the line, from 1, on which the last record started.
    [[nodiscard]] int line() const { return m_line; }
    /// Returns true if a record had text beyond maxListColumns. Those cells are dropped.
    [[nodiscard]] bool overflowed() const { return m_overflowed; }

private:
    [[nodiscard]] bool endsCell(qsizetype position) const;
    QString takeCell();
    [[nodiscard]] qsizetype closingQuote(qsizetype opening) const;

    QStringView m_rest;
    QChar m_separator;
    bool m_isSheet;
    int m_line = 0;
    int m_nextLine = 1;
    bool m_overflowed = false;
};

/// The structure of a table, as judged from its first 100 records.
struct TableLayout {
    QChar separator;
    bool isSheet = false;
    /// The number of records above the header, or above the rows if there is no header.
    qsizetype titles = 0;
    /// The number of records before the first row. A header that stands below URLs is also read as a row.
    qsizetype aboveRows = 0;
    /// The number of URLs in the records before the first row.
    qsizetype urlsAbove = 0;
    QStringList header;
    /// The first rows.
    QList<QStringList> sample;
};

/// Returns true if a named column or the file name asks for a table. That overrides weak signs of other
/// formats.
bool expectsTable(const ListOptions &options);
/// Returns std::nullopt if the text is not a table.
std::optional<TableLayout> findTableLayout(QStringView text, const ListOptions &options);
/// Returns a reader that is positioned after the titles and the header.
RecordReader rowReaderFor(QStringView text, const TableLayout &layout);
/// Makes a row for each URL in the records below the header, and keeps the other cells with it.
Fallible<UrlList> readTable(QStringView text, const TableLayout &layout, const ListOptions &options);

/// Returns the names that readTable() gives to the columns of the header and the sample.
QStringList columnNamesOf(const TableLayout &layout);
/// In a table of redirects that has no header, returns the column of the sources. Returns -1 for any other
/// table, and also if all sources are complete URLs, since those are found anyway.
qsizetype findRedirectSources(const TableLayout &layout);
/// Returns the column that holds the URLs, other than `excluded`, or -1.
qsizetype guessUrlColumn(const TableLayout &layout, const ListOptions &options, qsizetype excluded);
/// Returns the position of `name`, ignoring case and surrounding spaces, or -1.
qsizetype findName(const QStringList &names, QStringView name);
/// Finds a column that the user gave by name or by number from 1. Returns -1 if `wanted` is empty.
Fallible<qsizetype> findColumn(const QStringList &names, const QString &wanted);
Fallible<QList<qsizetype>> findColumns(const QStringList &names, const QStringList &wanted);
/// Joins names for use in a message.
QString listedNames(const QStringList &names);
/// Sets the expectation columns that `options` names, if any, in a table that was read earlier.
std::optional<Problem> chooseExpectations(ListLayout &table, const ListOptions &options);

/// Encodes a cell with a hyperlink for the text of a sheet: the visible text, an arrow and the target.
QString linkedCell(QStringView shown, QStringView target);
/// Returns a cell without the target of its hyperlink.
QStringView cellDisplayText(QStringView cell);
/// Returns the target of a cell's hyperlink, or an empty view.
QStringView linkTarget(QStringView cell);
/// Returns true if a cell's text and its hyperlink are the same URL. The text, `one`, may lack the scheme.
bool isSameRequest(QStringView one, QStringView other);
/// Returns true if a cell is clearly meant as a URL, even an unusable one such as htps://example.com.
bool isMeantAsUrl(QStringView cell);
/// Adds a row for each URL in a cell of the URL column, and at least one row. With `paths`, text that starts
/// with / is a URL. It stops just past maxListRows.
void addRowsOfCell(const QString &cell, bool paths, ListRows &rows);

} // namespace batchfetch
