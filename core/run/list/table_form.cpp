#include "list/table_form.h"

#include "list/own_export.h"
#include "list/records.h"
#include "support/formula_guard.h"
#include "support/text.h"

#include <algorithm>

namespace batchfetch {
namespace {

struct Roles {
    qsizetype url = -1;
    qsizetype expectUrl = -1;
    qsizetype expectStatus = -1;
    std::optional<OwnExport> ownExport;
    QList<qsizetype> expectTexts{};

    [[nodiscard]] bool travels(qsizetype column) const
    {
        return column == expectUrl || column == expectStatus || expectTexts.contains(column) ||
               (column != url && !(ownExport && ownExport->isResult(column)));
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
    const auto url = findColumn(names, options.urlColumn);
    const auto expectUrl = findColumn(names, options.expectUrlColumn);
    const auto expectStatus = findColumn(names, options.expectStatusColumn);
    for (const auto *column : {&url, &expectUrl, &expectStatus}) {
        if (!*column)
            return column->problem();
    }
    Roles roles{*url >= 0 ? *url : guessUrlColumn(layout, options, *expectUrl), *expectUrl, *expectStatus,
                OwnExport::recognise(names, layout.sample)};
    if (roles.url < 0)
        return Problem{Text::tr("No column holds URLs; the columns are: %1.").arg(listedNames(names))};
    for (const QString &name : options.expectTextColumns) {
        const auto column = findColumn(names, name);
        if (!column)
            return column.problem();
        roles.expectTexts.append(*column);
    }
    return roles;
}

/// Returns the width of the table.
Fallible<qsizetype> readRows(RecordReader &reader, const TableLayout &layout, const Roles &roles,
                             UrlList &list)
{
    qsizetype width =
        std::max({filledWidth(layout.header), roles.url + 1, roles.expectUrl + 1, roles.expectStatus + 1});
    for (const qsizetype column : roles.expectTexts)
        width = std::max(width, column + 1);
    bool warned = layout.header.isEmpty();
    for (QStringList cells; reader.next(cells);) {
        if (list.rows.size() == maxListRows)
            return tooManyRows();
        if (roles.ownExport)
            std::transform(cells.begin(), cells.end(), cells.begin(), unguardFormula);
        const QString url = cells.value(roles.url);
        list.rows.append(roles.ownExport ? roles.ownExport->row(url, cells) : ListRow{url, url, {}});

        const qsizetype filled = filledWidth(cells);
        width = std::max(width, filled);
        for (qsizetype column = 0; column < std::min(width, cells.size()); ++column) {
            if (roles.travels(column))
                list.cells.addCell(cells.at(column));
        }
        list.cells.endRow();
        if (filled > layout.header.size() && !std::exchange(warned, true)) {
            list.notices.append(
                Text::tr("Row %1 has more cells than the header. If a cell holds the separator, put "
                         "it in quotes.")
                    .arg(formatCount(list.rows.size())));
        }
    }
    if (reader.overflowed())
        return Problem{Text::tr("The table has more than %1 columns.").arg(formatCount(maxListColumns))};
    return width;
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
    list.notices.append(
        Text::tr("URLs are read from the column “%1”.").arg(excerpt(sampleNames[roles->url], 60)));
    if (layout.titles > 0) {
        list.notices.append(counted(layout.titles, Text::tr("Skipped %1 title line above the table."),
                                    Text::tr("Skipped %1 title lines above the table.")));
    }
    if (roles->ownExport)
        list.notices.append(roles->ownExport->notice());

    RecordReader reader = readerOfRows(text, layout);
    const auto width = readRows(reader, layout, *roles, list);
    if (!width)
        return width.problem();

    list.tableColumns = namesOf(layout.header, *width);
    if (roles->ownExport)
        std::transform(list.tableColumns.begin(), list.tableColumns.end(), list.tableColumns.begin(),
                       unguardFormula);
    list.urlColumn = roles->url;
    for (qsizetype column = 0; column < *width; ++column) {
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
