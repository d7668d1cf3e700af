#include "lists/formats/table_form.h"

#include "base/formula_guard.h"
#include "base/text.h"
#include "lists/formats/other_urls.h"
#include "lists/formats/own_export.h"
#include "lists/formats/records.h"
#include "lists/formats/url_cell.h"

#include <algorithm>

namespace batchfetch {
namespace {

struct Roles {
    QList<qsizetype> urls;
    qsizetype expectUrl = -1;
    qsizetype expectStatus = -1;
    std::optional<OwnExport> ownExport;
    QList<qsizetype> expectTexts{};

    [[nodiscard]] bool travels(qsizetype column) const
    {
        return isExpected(column) || (!urls.contains(column) && !(ownExport && ownExport->isResult(column)));
    }
    [[nodiscard]] bool isExpected(qsizetype column) const
    {
        return column == expectUrl || column == expectStatus || expectTexts.contains(column);
    }
};

/// Without the empty cells that spreadsheets leave at the end of a record.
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

Fallible<Roles> assignRoles(const TableLayout &layout, const ListOptions &options, const QStringList &names)
{
    const auto urls = findColumns(names, options.urlColumns);
    const auto expectUrl = findColumn(names, options.expectUrlColumn);
    const auto expectStatus = findColumn(names, options.expectStatusColumn);
    if (!urls || !expectUrl || !expectStatus)
        return !urls ? urls.problem() : (!expectUrl ? expectUrl : expectStatus).problem();
    Roles roles{urls->isEmpty() ? QList{guessUrlColumn(layout, options, *expectUrl)} : *urls, *expectUrl,
                *expectStatus, OwnExport::recognise(names, layout.sample)};
    if (roles.urls.first() < 0)
        return Problem{Text::tr("No column holds URLs; the columns are: %1.").arg(listedNames(names))};
    const auto expectTexts = findColumns(names, options.expectTextColumns);
    if (!expectTexts)
        return expectTexts.problem();
    roles.expectTexts = *expectTexts;
    return roles;
}

/// Turns the records under a header into rows.
class RowCollector {
public:
    RowCollector(const TableLayout &layout, const Roles &roles, const ListOptions &options, UrlList &list)
        : m_layout(layout), m_roles(roles), m_paths(!options.baseUrl.isEmpty()), m_list(list),
          m_width(std::max({filledWidth(layout.header), roles.expectUrl + 1, roles.expectStatus + 1}))
    {
        for (const qsizetype column : roles.urls + roles.expectTexts)
            m_width = std::max(m_width, column + 1);
    }

    std::optional<Problem> add(QStringList &cells, int line);
    [[nodiscard]] qsizetype width() const { return m_width; }
    [[nodiscard]] const OtherUrls &otherUrls() const { return m_otherUrls; }

private:
    void addRowsOf(const QStringList &cells);

    const TableLayout &m_layout;
    const Roles &m_roles;
    bool m_paths;
    UrlList &m_list;
    qsizetype m_width;
    OtherUrls m_otherUrls;
    bool m_warnedOfWidth = false;
};

std::optional<Problem> RowCollector::add(QStringList &cells, int line)
{
    // A workbook is written with no apostrophes.
    if (m_roles.ownExport && !m_layout.isSheet)
        std::transform(cells.begin(), cells.end(), cells.begin(), unguardFormula);
    const qsizetype first = m_list.rows.size();
    addRowsOf(cells);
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
            if (!m_roles.travels(column))
                continue;
            m_list.cells.addCell(shownText(cells.at(column)));
            if (row == first && !m_roles.isExpected(column))
                m_otherUrls.count(column, cells.at(column));
        }
        m_list.cells.endRow();
        // Each URL of a cell gets a copy of the record.
        if (before + (m_list.cells.size() - before) * (m_list.rows.size() - row) > maxListBytes)
            return listTooLarge();
    }
    return std::nullopt;
}

void RowCollector::addRowsOf(const QStringList &cells)
{
    const qsizetype first = m_list.rows.size();
    for (const qsizetype column : m_roles.urls) {
        const QString cell = cells.value(column);
        if (isBlank(cell))
            continue;
        if (m_roles.ownExport && linkTarget(cell).isEmpty())
            m_list.rows.append(m_roles.ownExport->row(cell, cells));
        else
            addRowsOfCell(cell, m_paths, m_list.rows);
    }
    if (const QString blank = cells.value(m_roles.urls.first()); m_list.rows.size() == first)
        m_list.rows.append({blank, blank, {}});
}

QStringList noticesOnLayout(const TableLayout &layout, const Roles &roles, const QStringList &names)
{
    QStringList urlNames;
    for (const qsizetype column : roles.urls)
        urlNames.append(names[column]);
    QStringList notices{Text::tr("URLs are read from %1.").arg(namedAsColumns(urlNames))};
    if (layout.titles > 0) {
        notices.append(counted(layout.titles, Text::tr("Skipped %1 title line above the table."),
                               Text::tr("Skipped %1 title lines above the table.")));
    }
    if (layout.urlsAbove > 0) {
        notices.append(counted(layout.urlsAbove, Text::tr("Skipped %1 URL above the table's rows."),
                               Text::tr("Skipped %1 URLs above the table's rows.")));
    }
    if (roles.ownExport)
        notices.append(roles.ownExport->notice());
    return notices;
}

/// Where a column of the table lies among those that travel with its rows. -1 if `wanted` is empty.
Fallible<qsizetype> placeOfKept(const ListLayout &table, const QString &wanted)
{
    const QStringList &names = table.tableColumns.isEmpty() ? table.columnNames : table.tableColumns;
    auto column = findColumn(names, wanted);
    if (!column || *column < 0)
        return column;
    // By name, since the table's columns did not all travel; and from the end, since those of ours came
    // first.
    const QString &name = names[*column];
    qsizetype place = table.columnNames.lastIndexOf(name);
    for (qsizetype later = names.sliced(*column + 1).count(name); later > 0 && place > 0; --later)
        place = table.columnNames.lastIndexOf(name, place - 1);
    if (place < 0)
        return Problem{Text::tr("The column “%1” is not kept beside the URLs.").arg(excerpt(name))};
    return place;
}

} // namespace

Fallible<UrlList> readTable(QStringView text, const TableLayout &layout, const ListOptions &options)
{
    qsizetype sampleWidth = layout.header.size();
    for (const QStringList &record : layout.sample)
        sampleWidth = std::max(sampleWidth, record.size());
    const QStringList sampleNames = namesOf(layout.header, sampleWidth);
    const auto roles = assignRoles(layout, options, sampleNames);
    if (!roles)
        return roles.problem();

    UrlList list;
    list.notices = noticesOnLayout(layout, *roles, sampleNames);
    RecordReader reader = readerOfRows(text, layout);
    RowCollector collector(layout, *roles, options, list);
    for (QStringList cells; reader.next(cells);) {
        if (auto problem = collector.add(cells, reader.line()))
            return *problem;
    }
    if (reader.overflowed())
        return Problem{Text::tr("The table has more than %1 columns.").arg(formatCount(maxListColumns))};

    list.tableColumns = namesOf(layout.header, collector.width());
    if (roles->ownExport && !layout.isSheet)
        std::transform(list.tableColumns.begin(), list.tableColumns.end(), list.tableColumns.begin(),
                       unguardFormula);
    list.notices += collector.otherUrls().notices(list.tableColumns);
    list.urlColumn = roles->urls.first();
    for (qsizetype column = 0; column < collector.width(); ++column) {
        if (column == roles->expectUrl)
            list.expectUrlColumn = list.columnNames.size();
        if (column == roles->expectStatus)
            list.expectStatusColumn = list.columnNames.size();
        if (roles->expectTexts.contains(column))
            list.expectTextColumns.append(list.columnNames.size());
        if (roles->travels(column))
            list.columnNames.append(list.tableColumns.at(column));
    }
    return list;
}

std::optional<Problem> chooseExpectations(ListLayout &table, const ListOptions &options)
{
    QList<qsizetype> places;
    const QStringList wanted =
        QStringList{options.expectUrlColumn, options.expectStatusColumn} + options.expectTextColumns;
    for (const QString &name : wanted) {
        const auto place = placeOfKept(table, name);
        if (!place)
            return place.problem();
        places.append(*place);
    }
    table.expectUrlColumn = places[0] >= 0 ? places[0] : table.expectUrlColumn;
    table.expectStatusColumn = places[1] >= 0 ? places[1] : table.expectStatusColumn;
    if (places.size() > 2)
        table.expectTextColumns = places.sliced(2);
    return std::nullopt;
}

} // namespace batchfetch
