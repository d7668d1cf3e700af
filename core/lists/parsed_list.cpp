#include "lists/parsed_list.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/formats/table_layout.h"
#include "lists/list_reader.h"
#include "lists/map_columns.h"

#include <algorithm>

namespace batchfetch {
namespace {

/// A named column would force a table, and be refused if it is absent.
ListOptions withoutColumns(ListOptions options)
{
    options.urlColumns.clear();
    options.expectUrlColumn = options.expectStatusColumn = QString();
    options.expectTextColumns.clear();
    return options;
}

bool mayLeadToSitemaps(const QString &address)
{
    const auto url = parseUrl(address);
    if (!url)
        return false;
    const QString path = url->pathAndQuery.section(u'?', 0, 0).toLower();
    return url->pathAndQuery == u"/" || path == u"/robots.txt" || path.endsWith(u".xml") ||
           path.endsWith(u".xml.gz") || url->pathAndQuery.contains(u"sitemap", Qt::CaseInsensitive);
}

} // namespace

ParsedList parseEditedList(const QString &text, const ListOptions &choices)
{
    ListOptions options = withoutColumns(choices);
    auto list = readList(text, options);
    if (list) {
        const auto numberOf = [&](const QString &name) {
            const qsizetype column = list->tableColumns.indexOf(name);
            return column < 0 ? QString() : QString::number(column + 1);
        };
        const auto numbersOf = [&](QStringList names) {
            std::transform(names.begin(), names.end(), names.begin(), numberOf);
            names.removeAll(QString());
            return names;
        };
        options.urlColumns = numbersOf(choices.urlColumns);
        options.expectUrlColumn = numberOf(choices.expectUrlColumn);
        options.expectStatusColumn = numberOf(choices.expectStatusColumn);
        options.expectTextColumns = numbersOf(choices.expectTextColumns);
        if (options != withoutColumns(options))
            list = readList(text, options);
    }

    ParsedList reading;
    if (!list) {
        reading.problem = list.problem().message;
        return reading;
    }
    reading.hasPaths = list->hasPaths();
    const QString first = list->rows.value(0).url;
    reading.firstHost = hostOf(first);
    reading.mightBeTable = list->tableColumns.isEmpty() && (first.contains(u',') || first.contains(u';'));
    reading.mightBeSitemap = list->rows.size() == 1 && mayLeadToSitemaps(first);
    if (list->expectUrlColumn < 0)
        reading.mightBeMap = findMapColumns(*list);
    reading.options = options;
    reading.list = std::make_shared<RunList>(std::move(*list));
    return reading;
}

QString withoutSecrets(const QString &text, const ListOptions &choices)
{
    const auto table = findTableLayout(text, withoutColumns(choices));
    return maskPasswords(text, table ? table->separator : u'\t');
}

ListOptions withoutSecrets(ListOptions choices)
{
    choices.baseUrl = displayUrl(choices.baseUrl);
    return choices;
}

} // namespace batchfetch
