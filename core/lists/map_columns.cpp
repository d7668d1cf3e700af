#include "lists/map_columns.h"

#include "lists/formats/url_cell.h"
#include "lists/formats/urls_in_text.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// "Old URL", "old_path" and "OldUrl" are all "old".
QString gistOfHeading(const QString &heading)
{
    static const QRegularExpression padding(QStringLiteral("[^a-z]|url|uri|address|path|link|page|slug"));
    return heading.left(60).toLower().remove(padding);
}

/// Of the first rows.
bool hasCellThat(const UrlList &table, qsizetype column, const std::function<bool(QStringView)> &fits)
{
    const qsizetype kept = table.columnNames.indexOf(table.tableColumns[column]);
    for (qsizetype row = 0; row < std::min<qsizetype>(20, table.rows.size()); ++row) {
        if (fits(trimTyped(column == table.urlColumn ? table.rows[row].typed : table.cells.cell(row, kept))))
            return true;
    }
    return false;
}

} // namespace

std::optional<MapColumns> findMapColumns(const UrlList &table)
{
    const auto find = [&](const char *gists, const std::function<bool(QStringView)> &fits) {
        const QRegularExpression wanted(QRegularExpression::anchoredPattern(QLatin1String(gists)));
        for (qsizetype column = 0; column < table.tableColumns.size(); ++column) {
            const QString &name = table.tableColumns[column];
            if (wanted.match(gistOfHeading(name)).hasMatch() && hasCellThat(table, column, fits))
                return name;
        }
        return QString();
    };
    const auto isUrl = [](QStringView cell) {
        return cell.startsWith(u'/') || isMeantAsUrl(cell) || startsWithSureHost(cell);
    };
    const auto isRedirectStatus = [](QStringView cell) {
        return cell.size() >= 3 && cell.startsWith(u"30") && isAsciiDigit(cell[2]);
    };
    MapColumns map{
        find("(redirect)?(old|source|from|origin|original|legacy|current|before|previous)s?", isUrl),
        find("(redirects?|redirected|expected)?(new|target|to|destination|dest|after)s?|redirect|expected",
             isUrl),
        find("(expected|redirect|http)?(status|code|statuscode|type)", isRedirectStatus)};
    // As in "URL" and "Redirects to".
    if (map.from.isEmpty() && !map.to.isEmpty())
        map.from = find("s?", isUrl);
    return map.from.isEmpty() || map.to.isEmpty() ? std::nullopt : std::optional(map);
}

} // namespace batchfetch
