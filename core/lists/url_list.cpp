#include "lists/url_list.h"

namespace batchfetch {
namespace {

/// Returns the index in `joined` of each column of `list`, and adds the columns that `joined` lacks.
QList<qsizetype> mergeColumns(const UrlList &list, UrlList &joined)
{
    QList<qsizetype> places;
    QHash<QString, qsizetype> searchFrom; // A table may have a name twice.
    for (qsizetype column = 0; column < list.columnNames.size(); ++column) {
        const QString &name = list.columnNames[column];
        qsizetype place = joined.columnNames.indexOf(name, searchFrom.value(name));
        // Expectation columns are matched by role, because each file may have other headings for them.
        if (column == list.expectUrlColumn && joined.expectUrlColumn >= 0)
            place = joined.expectUrlColumn;
        if (column == list.expectStatusColumn && joined.expectStatusColumn >= 0)
            place = joined.expectStatusColumn;
        if (const qsizetype nth = list.expectTextColumns.indexOf(column); nth >= 0)
            place = joined.expectTextColumns.value(nth, place);
        if (place < 0 || places.contains(place)) {
            place = joined.columnNames.size();
            joined.columnNames.append(name);
        }
        if (joined.columnNames.at(place).isEmpty())
            joined.columnNames[place] = name;
        searchFrom.insert(name, place + 1);
        places.append(place);
    }
    joined.expectUrlColumn = places.value(list.expectUrlColumn, joined.expectUrlColumn);
    joined.expectStatusColumn = places.value(list.expectStatusColumn, joined.expectStatusColumn);
    for (qsizetype nth = joined.expectTextColumns.size(); nth < list.expectTextColumns.size(); ++nth)
        joined.expectTextColumns.append(places[list.expectTextColumns[nth]]);
    return places;
}

void appendRows(const UrlList &list, UrlList &joined)
{
    for (const auto &[row, verdict] : list.unreadSitemaps.asKeyValueRange())
        joined.unreadSitemaps.insert(joined.rows.size() + row, verdict);
    for (ListRow row : list.rows) {
        row.source += static_cast<int>(joined.sources.size());
        joined.rows.append(row);
    }
    joined.sources += list.sources.isEmpty() ? QStringList{QString()} : list.sources;
}

} // namespace

QStringList ListLayout::expectTextNames() const
{
    QStringList names;
    for (const qsizetype column : expectTextColumns)
        names.append(columnNames[column]);
    return names;
}

QStringList UrlList::urls() const
{
    QStringList all;
    all.reserve(rows.size());
    for (const ListRow &row : rows)
        all.append(row.url);
    return all;
}

bool UrlList::hasPaths() const
{
    return needsBaseUrl || std::any_of(rows.begin(), rows.end(), [](const ListRow &row) {
               return trimTyped(row.typed).startsWith(u'/');
           });
}

Fallible<UrlList> joinLists(QList<UrlList> lists)
{
    if (lists.size() == 1)
        return lists.takeFirst();
    UrlList joined;
    for (const UrlList &list : std::as_const(lists)) {
        if (joined.rows.size() + list.rows.size() > maxListRows)
            return tooManyRows();
        appendRows(list, joined);
        joined.notices += list.notices;
        joined.timeSpent += list.timeSpent;
        joined.sitemaps += list.sitemaps;
        joined.publicSitemaps += list.publicSitemaps;
        joined.needsBaseUrl = joined.needsBaseUrl || list.needsBaseUrl;
        if (!list.baseUrl.isEmpty())
            joined.baseUrl = list.baseUrl;
        const QList<qsizetype> places = mergeColumns(list, joined);
        QList<qsizetype> sources(joined.columnNames.size(), -1);
        for (qsizetype column = 0; column < places.size(); ++column)
            sources[places[column]] = column;
        for (qsizetype row = 0; row < list.rows.size(); ++row) {
            for (const qsizetype source : std::as_const(sources))
                joined.cells.addCell(list.cells.cell(row, source));
            joined.cells.endRow();
        }
    }
    return joined;
}

void addCountNotice(QStringList &notices, qsizetype count, const QString &one, const QString &many)
{
    if (count > 0)
        notices.append(counted(count, one, many));
}

Problem tooManyRows()
{
    return {Text::tr("The list has more than %1 rows; split it into smaller lists.")
                .arg(formatCount(maxListRows))};
}

Problem listTooLarge()
{
    return {Text::tr("The list is larger than 512 MiB; split it into smaller lists.")};
}

} // namespace batchfetch
