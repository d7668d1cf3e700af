#include "lists/parsed_list.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"
#include "lists/list_reader.h"

#include <QRegularExpression>

#include <algorithm>
#include <functional>

namespace batchfetch {
namespace {

/// Returns `choices` with each chosen column name replaced by its number among `columns`. Names that are not
/// there are dropped, because readList() would force a table for them and then fail.
ListOptions withColumnNumbers(ListOptions choices, const QStringList &columns)
{
    const auto toNumber = [&](QString &name) {
        const qsizetype column = columns.indexOf(name);
        name = column < 0 ? QString() : QString::number(column + 1);
    };
    toNumber(choices.expectUrlColumn);
    toNumber(choices.expectStatusColumn);
    toNumber(choices.expectSha256Column);
    for (QStringList *names : {&choices.urlColumns, &choices.expectTextColumns}) {
        std::for_each(names->begin(), names->end(), toNumber);
        names->removeAll(QString());
    }
    return choices;
}

bool mayLeadToSitemaps(const QString &address)
{
    const auto url = parseUrl(address);
    if (!url)
        return false;
    const QString path = url->path().toLower();
    return url->pathAndQuery == u"/" || path == u"/robots.txt" || path.endsWith(u".xml") ||
           path.endsWith(u".xml.gz") || url->pathAndQuery.contains(u"sitemap", Qt::CaseInsensitive);
}

/// Reduces headings such as "Old URL", "old_path" and "OldUrl" to "old".
QString headingKeyword(const QString &heading)
{
    static const QRegularExpression padding(QStringLiteral("[^a-z]|url|uri|address|path|link|page|slug"));
    return heading.left(60).toLower().remove(padding);
}

/// Returns true if `fits` accepts the column's cell in any of the first 20 rows.
bool anyCellMatches(const UrlList &table, qsizetype column, const std::function<bool(QStringView)> &fits)
{
    const qsizetype kept = table.columnNames.indexOf(table.tableColumns[column]);
    for (qsizetype row = 0; row < std::min<qsizetype>(20, table.rows.size()); ++row) {
        if (fits(trimTyped(column == table.urlColumn ? table.rows[row].typed : table.cells.cell(row, kept))))
            return true;
    }
    return false;
}

/// Undoes toEditableListWithSources(), so that the rows are from their files again and not from the box.
void takeSourceColumn(UrlList &list)
{
    if (!list.columnNames.endsWith(sourceHeading) || !list.tableColumns.endsWith(sourceHeading))
        return;
    list.columnNames.removeLast();
    list.tableColumns.removeLast();
    list.showsSources = true;
    list.sources.clear();
    const qsizetype column = list.columnNames.size();
    CellStore cells;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        const QStringView place = list.cells.cell(index, column);
        const qsizetype colon = place.lastIndexOf(u':');
        const int line = colon < 0 ? 0 : std::max(0, place.sliced(colon + 1).toInt());
        if (const QString source = (line > 0 ? place.first(colon) : place).toString();
            !list.sources.endsWith(source))
            list.sources.append(source);
        list.rows.setPlace(index, static_cast<int>(list.sources.size() - 1), line);
        for (qsizetype kept = 0; kept < column; ++kept)
            cells.addCell(list.cells.cell(index, kept));
        cells.endRow();
    }
    list.cells = std::move(cells);
}

} // namespace

std::optional<MapColumns> findMapColumns(const UrlList &table)
{
    const auto find = [&](const char *keywords, const std::function<bool(QStringView)> &fits) {
        const QRegularExpression wanted(QRegularExpression::anchoredPattern(QLatin1String(keywords)));
        for (qsizetype column = 0; column < table.tableColumns.size(); ++column) {
            const QString &name = table.tableColumns[column];
            if (wanted.match(headingKeyword(name)).hasMatch() && anyCellMatches(table, column, fits))
                return name;
        }
        return QString();
    };
    const auto isUrl = [](QStringView cell) {
        return cell.startsWith(u'/') || isMeantAsUrl(cell) || startsWithDefiniteHost(cell);
    };
    const auto isRedirectStatus = [](QStringView cell) {
        return cell.size() >= 3 && cell.startsWith(u"30") && isAsciiDigit(cell[2]);
    };
    MapColumns map{
        find("(redirect)?(old|source|from|origin|original|legacy|current|before|previous)s?", isUrl),
        find("(redirects?|redirected|expected)?(new|target|to|destination|dest|after)s?|redirect|expected",
             isUrl),
        find("(expected|redirect|http)?(status|code|statuscode|type)", isRedirectStatus)};
    if (!table.serverFileKind.isEmpty() && table.urlColumn >= 0)
        return MapColumns{table.tableColumns[table.urlColumn], table.tableColumns.value(table.urlColumn + 1),
                          find("column", isRedirectStatus)};
    // This covers headings such as "URL" and "Redirects to".
    if (map.from.isEmpty() && !map.to.isEmpty())
        map.from = find("s?", isUrl);
    return map.from.isEmpty() || map.to.isEmpty() ? std::nullopt : std::optional(map);
}

ParsedList parseEditedList(const QString &text, const ListOptions &choices)
{
    ListOptions options = withColumnNumbers(choices, {});
    QStringList columns;
    auto list = readList(text, withColumnNumbers(choices, {}), [&](const QStringList &names) {
        columns = names;
        return options = withColumnNumbers(choices, names);
    });
    // A chosen column that starts below the first records cannot be used. A second read reports that.
    if (list && list->tableColumns.size() > columns.size()) {
        if (const ListOptions wider = withColumnNumbers(choices, list->tableColumns); wider != options)
            list = readList(text, options = wider);
    }

    ParsedList reading;
    if (!list) {
        reading.problem = list.problem().message;
        return reading;
    }
    if (choices.hasSourceColumn)
        takeSourceColumn(*list);
    list->linkRules = {choices.readsLinks, choices.crawls ? list->rows.size() : 0};
    reading.hasPaths = list->hasPaths();
    const QString first = list->rows.value(0).url;
    reading.firstHost = hostOf(first);
    reading.mightBeTable = list->tableColumns.isEmpty() && (first.contains(u',') || first.contains(u';'));
    reading.mightBeSitemap = list->rows.size() == 1 && mayLeadToSitemaps(first);
    reading.isOneAddress =
        list->rows.size() == 1 && !reading.firstHost.isEmpty() && list->tableColumns.isEmpty();
    if (list->expectUrlColumn < 0)
        reading.mightBeMap = findMapColumns(*list);
    reading.options = options;
    reading.list = std::make_shared<RunList>(std::move(*list));
    return reading;
}

QString withoutSecrets(const QString &text, const ListOptions &choices)
{
    // A HAR file also has the cookies and the headers of each request.
    if (const auto har = readHar(text, choices))
        return *har ? maskPasswords((*har)->urls().join(u'\n'), u'\t') : QString();
    const auto table = findTableLayout(text, withColumnNumbers(choices, {}));
    return maskPasswords(text, table ? table->separator : u'\t');
}

ListOptions withoutSecrets(ListOptions choices)
{
    choices.baseUrl = displayUrl(choices.baseUrl);
    return choices;
}

} // namespace batchfetch
