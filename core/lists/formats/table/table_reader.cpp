#include "base/formula_guard.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/own_export.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QLocale>

#include <algorithm>

namespace batchfetch {
namespace {

/// Returns the number of cells, not counting the empty ones that spreadsheets leave at the end.
qsizetype filledWidth(const QStringList &cells)
{
    return std::find_if_not(cells.rbegin(), cells.rend(), isBlank).base() - cells.begin();
}

QStringList namesOf(const QStringList &header, qsizetype width)
{
    QStringList names;
    for (qsizetype column = 0; column < width; ++column) {
        const QString name = trimInvisible(header.value(column)).toString();
        names.append(name.isEmpty() ? QStringLiteral("column_%1").arg(column + 1) : name);
    }
    return names;
}

QStringList namesInSample(const TableLayout &layout)
{
    qsizetype width = layout.header.size();
    for (const QStringList &record : layout.sample)
        width = std::max(width, record.size());
    return namesOf(layout.header, width);
}

/// Removes the apostrophes that our CSV exports put before formulas. Our workbooks have none.
QStringList unguarded(QStringList cells, const TableLayout &layout, bool isOwnExport)
{
    if (isOwnExport && !layout.isSheet)
        std::ranges::transform(cells, cells.begin(), unguardFormula);
    return cells;
}

/// Returns "the column “A”" or "the columns “A” and “B”".
QString namedAsColumns(const QStringList &names)
{
    QStringList quoted;
    for (const QString &name : names)
        quoted.append(Text::tr("“%1”").arg(excerpt(maskPasswords(name), 60)));
    return (names.size() == 1 ? Text::tr("the column %1") : Text::tr("the columns %1"))
        .arg(excerpt(QLocale(QLocale::English).createSeparatedList(quoted), 600));
}

/// Turns the records below a header into rows.
class TableReader {
public:
    TableReader(const TableLayout &layout, const ListOptions &options) : m_layout(layout), m_options(options)
    {
    }

    Fallible<UrlList> read(QStringView text);

private:
    /// Counts the URLs in a column that is not fetched.
    struct UrlCounts {
        qsizetype filledCells = 0;
        qsizetype urlCells = 0;
        qsizetype urls = 0;
    };

    std::optional<Problem> assignColumns();
    std::optional<Problem> addRecord(QStringList &cells, int line);
    void addRows(const QStringList &cells);
    void countUnfetchedUrls(qsizetype column, QStringView cell);
    void addUnfetchedUrlNotices();
    [[nodiscard]] bool isExpectation(qsizetype column) const
    {
        return column == m_expectUrl || column == m_expectStatus || column == m_expectSha256 ||
               m_expectTexts.contains(column);
    }
    [[nodiscard]] bool isKept(qsizetype column) const
    {
        return isExpectation(column) ||
               (!m_urlColumns.contains(column) && !(m_export && m_export->isResult(column)));
    }

    const TableLayout &m_layout;
    const ListOptions &m_options;
    QList<qsizetype> m_urlColumns;
    qsizetype m_expectUrl = -1;
    qsizetype m_expectStatus = -1;
    qsizetype m_expectSha256 = -1;
    QList<qsizetype> m_expectTexts;
    std::optional<OwnExport> m_export;
    qsizetype m_width = 0;
    QList<UrlCounts> m_unfetched;
    bool m_warnedOfWidth = false;
    UrlList m_list;
};

Fallible<UrlList> TableReader::read(QStringView text)
{
    if (auto problem = assignColumns())
        return *problem;
    addCountNotice(m_list.notices, m_layout.titles, Text::tr("Skipped %1 title line above the table."),
                   Text::tr("Skipped %1 title lines above the table."));
    addCountNotice(m_list.notices, m_layout.urlsAbove, Text::tr("Skipped %1 URL above the table's rows."),
                   Text::tr("Skipped %1 URLs above the table's rows."));
    m_list.isOwnExport = m_export.has_value();
    if (m_export)
        m_list.notices.append(m_export->notice());

    RecordReader reader = rowReaderFor(text, m_layout);
    for (QStringList cells; reader.next(cells);) {
        if (auto problem = addRecord(cells, reader.line()))
            return *problem;
    }
    if (reader.overflowed())
        return Problem{Text::tr("The table has more than %1 columns.").arg(formatCount(maxListColumns))};

    m_list.tableColumns = unguarded(namesOf(m_layout.header, m_width), m_layout, m_export.has_value());
    addUnfetchedUrlNotices();
    m_list.urlColumn = m_urlColumns.first();
    for (qsizetype column = 0; column < m_width; ++column) {
        if (column == m_expectUrl)
            m_list.expectUrlColumn = m_list.columnNames.size();
        if (column == m_expectStatus)
            m_list.expectStatusColumn = m_list.columnNames.size();
        if (column == m_expectSha256)
            m_list.expectSha256Column = m_list.columnNames.size();
        if (m_expectTexts.contains(column))
            m_list.expectTextColumns.append(m_list.columnNames.size());
        if (isKept(column))
            m_list.columnNames.append(m_list.tableColumns.at(column));
    }
    return std::move(m_list);
}

std::optional<Problem> TableReader::assignColumns()
{
    const QStringList names = namesInSample(m_layout);
    const auto urls = findColumns(names, m_options.urlColumns);
    const auto expectUrl = urls ? findColumn(names, m_options.expectUrlColumn) : urls.problem();
    const auto expectStatus =
        expectUrl ? findColumn(names, m_options.expectStatusColumn) : expectUrl.problem();
    const auto expectSha256 =
        expectStatus ? findColumn(names, m_options.expectSha256Column) : expectStatus.problem();
    if (!expectSha256)
        return expectSha256.problem();
    m_expectUrl = *expectUrl;
    m_expectStatus = *expectStatus;
    m_expectSha256 = *expectSha256;
    m_urlColumns = urls->isEmpty() ? QList{guessUrlColumn(m_layout, m_options, m_expectUrl)} : *urls;
    if (m_urlColumns.first() < 0)
        return Problem{Text::tr("No column holds URLs; the columns are: %1.").arg(listedNames(names))};
    if (urls->isEmpty() && findRedirectSources(m_layout) >= 0)
        m_list.serverFileKind = Text::tr("This is a table of redirects");
    const auto expectTexts = findColumns(names, m_options.expectTextColumns);
    if (!expectTexts)
        return expectTexts.problem();
    m_expectTexts = *expectTexts;
    m_export = OwnExport::recognise(names, m_layout.sample);

    m_width = std::max({filledWidth(m_layout.header), m_expectUrl + 1, m_expectStatus + 1, m_expectSha256 + 1,
                        std::ranges::max(m_urlColumns + m_expectTexts) + 1});
    QStringList urlNames;
    for (const qsizetype column : std::as_const(m_urlColumns))
        urlNames.append(names[column]);
    m_list.notices.append(Text::tr("URLs are read from %1.").arg(namedAsColumns(urlNames)));
    return std::nullopt;
}

std::optional<Problem> TableReader::addRecord(QStringList &cells, int line)
{
    cells = unguarded(std::move(cells), m_layout, m_export.has_value());
    const qsizetype first = m_list.rows.size();
    addRows(cells);
    if (m_list.rows.size() > maxListRows)
        return tooManyRows();

    const qsizetype filled = filledWidth(cells);
    m_width = std::max(m_width, filled);
    if (filled > m_layout.header.size() && !m_layout.header.isEmpty() && !m_layout.isSheet &&
        !std::exchange(m_warnedOfWidth, true)) {
        m_list.notices.append(
            Text::tr(
                "Row %1 has more cells than the header. If a cell holds the separator, put it in quotes.")
                .arg(formatCount(first + 1)));
    }
    m_list.rows.setLine(first, line);
    for (qsizetype row = first; row < m_list.rows.size(); ++row) {
        const qsizetype before = m_list.cells.size();
        for (qsizetype column = 0; column < std::min(m_width, cells.size()); ++column) {
            if (!isKept(column))
                continue;
            m_list.cells.addCell(cellDisplayText(cells.at(column)));
            if (row == first && !isExpectation(column) && !cells.at(column).isEmpty())
                countUnfetchedUrls(column, cells.at(column));
        }
        m_list.cells.endRow();
        // Each URL in a cell gets a copy of the record, so a small file could fill the memory.
        if (before + (m_list.cells.size() - before) * (m_list.rows.size() - row) > maxListBytes)
            return listTooLarge();
    }
    return std::nullopt;
}

void TableReader::addRows(const QStringList &cells)
{
    const qsizetype first = m_list.rows.size();
    for (const qsizetype column : std::as_const(m_urlColumns)) {
        const QString cell = cells.value(column);
        if (isBlank(cell))
            continue;
        if (m_export && linkTarget(cell).isEmpty())
            m_list.rows.append(m_export->row(cell, cells));
        else
            addRowsOfCell(cell, !m_options.baseUrl.isEmpty(), m_list.rows);
    }
    if (m_list.rows.size() == first)
        m_list.rows.append(ListRow::of(cells.value(m_urlColumns.first())));
}

void TableReader::countUnfetchedUrls(qsizetype column, QStringView cell)
{
    if (column >= m_unfetched.size())
        m_unfetched.resize(column + 1);
    UrlCounts &counts = m_unfetched[column];
    ++counts.filledCells;
    if (!cell.contains(u'/'))
        return;
    const bool isLink = startsWithHttp(linkTarget(cell));
    counts.urlCells += isLink || startsWithHttp(trimTyped(cell)) ? 1 : 0;
    counts.urls += std::max<qsizetype>(countHttp(cellDisplayText(cell)), isLink ? 1 : 0);
}

void TableReader::addUnfetchedUrlNotices()
{
    QStringList urlColumns;
    qsizetype inUrlColumns = 0;
    qsizetype elsewhere = 0;
    for (qsizetype column = 0; column < m_unfetched.size(); ++column) {
        const UrlCounts &counts = m_unfetched.at(column);
        const bool isMostlyUrls = counts.urlCells > 0 && counts.urlCells * 2 >= counts.filledCells;
        (isMostlyUrls ? inUrlColumns : elsewhere) += counts.urls;
        if (isMostlyUrls)
            urlColumns.append(m_list.tableColumns.at(column));
    }
    for (const auto &[urls, where] : {std::pair(inUrlColumns, namedAsColumns(urlColumns)),
                                      std::pair(elsewhere, Text::tr("the text of other columns"))}) {
        if (urls > 0)
            m_list.notices.append(Text::tr("Not fetched: %1 in %2.")
                                      .arg(counted(urls, Text::tr("%1 URL"), Text::tr("%1 URLs")), where));
    }
}

/// Returns the index of a table's column in ListLayout::columnNames, or -1 if `wanted` is empty.
Fallible<qsizetype> indexOfKeptColumn(const ListLayout &table, const QString &wanted)
{
    const QStringList &names = table.tableColumns.isEmpty() ? table.columnNames : table.tableColumns;
    auto column = findColumn(names, wanted);
    if (!column || *column < 0)
        return column;
    // The search is by name because not all columns were kept. It starts at the end because, among columns
    // with the same name, the dropped ones come first.
    const QString &name = names[*column];
    qsizetype place = table.columnNames.lastIndexOf(name);
    for (qsizetype later = names.sliced(*column + 1).count(name); later > 0 && place > 0; --later)
        place = table.columnNames.lastIndexOf(name, place - 1);
    if (place < 0)
        return Problem{Text::tr("The column “%1” is not kept beside the URLs.").arg(excerpt(name))};
    return place;
}

} // namespace

QStringList columnNamesOf(const TableLayout &layout)
{
    const QStringList names = namesInSample(layout);
    return unguarded(names, layout, OwnExport::recognise(names, layout.sample).has_value());
}

Fallible<UrlList> readTable(QStringView text, const TableLayout &layout, const ListOptions &options)
{
    return TableReader(layout, options).read(text);
}

std::optional<Problem> chooseExpectations(ListLayout &table, const ListOptions &options)
{
    QList<qsizetype> places;
    for (const QString &name : options.expectationColumns()) {
        const auto place = indexOfKeptColumn(table, name);
        if (!place)
            return place.problem();
        places.append(*place);
    }
    table.expectUrlColumn = places[0] >= 0 ? places[0] : table.expectUrlColumn;
    table.expectStatusColumn = places[1] >= 0 ? places[1] : table.expectStatusColumn;
    table.expectSha256Column = places[2] >= 0 ? places[2] : table.expectSha256Column;
    if (places.size() > 3)
        table.expectTextColumns = places.sliced(3);
    return std::nullopt;
}

} // namespace batchfetch
