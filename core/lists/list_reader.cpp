#include "lists/list_reader.h"

#include "base/url/host.h"
#include "base/url/web_url.h"
#include "lists/formats/formats.h"
#include "lists/formats/own_export.h"
#include "lists/formats/table/table.h"
#include "lists/formats/urls_in_text.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

/// Returns true for //cdn.example.com/a, but false for //checkout/, which is a path with an extra slash.
bool hasAuthority(QStringView reference)
{
    if (!reference.startsWith(u"//"))
        return false;
    const QStringView authority = authorityAtStart(reference.sliced(2));
    return startsWithHost(authority.sliced(authority.lastIndexOf(u'@') + 1)) ||
           (authority.contains(u':') && isAsciiDigit(authority.back()));
}

Fallible<WebUrl> parseBaseUrl(const QString &typed)
{
    const auto base = parseUrl(typed);
    return base ? base : Problem{Text::tr("The base URL cannot be used. %1").arg(base.problem().message)};
}

void resolvePaths(const WebUrl &base, UrlList &list)
{
    const QString root = siteRoot(base);
    bool isUsed = false;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        ListRow row = list.rows[index];
        if (const QStringView path = trimTyped(row.url); path.startsWith(u'/')) {
            row.url = hasAuthority(path) ? resolveReference(base, path)
                                         : withCredentials(base, QString(root).append(path));
            list.rows.replace(index, row);
            isUsed = true;
        }
    }
    if (isUsed && (base.pathAndQuery != u"/" || !base.repairs.isEmpty()))
        list.notices.append(Text::tr("Rows that start with / are fetched from %1.").arg(base.origin()));
}

Fallible<UrlList> readAnyFormat(QStringView text, ListOptions options, const ColumnChooser &chooseColumns)
{
    for (const auto read : listFormats) {
        // The text of a workbook's sheet is always a table.
        FormatResult result = options.sheet.isEmpty() ? read(text, options) : std::nullopt;
        if (!result)
            continue;
        Fallible<UrlList> &list = *result;
        if (!list || list->tableColumns.isEmpty())
            return std::move(list);
        // The columns of a JSON export are known only after its last line, so they are chosen afterwards.
        const auto problem =
            chooseJsonExportColumns(*list, chooseColumns ? chooseColumns(list->tableColumns) : options);
        return problem ? *problem : std::move(list);
    }
    auto layout = findTableLayout(text, options);
    if (layout && chooseColumns && guessUrlColumn(*layout, options, -1) >= 0) {
        // The chosen columns can change which record is the header. Finding it reads only the first records.
        options = chooseColumns(columnNamesOf(*layout));
        layout = findTableLayout(text, options);
    }
    return layout ? readTable(text, *layout, options) : readLines(text, options);
}

} // namespace

Fallible<UrlList> readList(QStringView text, const ListOptions &options, const ColumnChooser &chooseColumns)
{
    if (text.size() > maxListBytes)
        return listTooLarge();
    if (text.startsWith(QChar::ByteOrderMark))
        text = text.sliced(1);
    const auto base = options.baseUrl.isEmpty() ? WebUrl() : parseBaseUrl(options.baseUrl);
    auto list = base ? readAnyFormat(text, options, chooseColumns) : base.problem();
    if (!list)
        return list;
    list->sources = {options.fileName.isEmpty() ? Text::tr("pasted") : options.fileName};
    list->baseUrl = options.baseUrl;
    if (!options.baseUrl.isEmpty())
        resolvePaths(*base, *list);
    return list;
}

std::optional<Problem> applyListOptions(UrlList &list, const ListOptions &options)
{
    if (auto problem = chooseExpectations(list, options); problem || options.baseUrl.isEmpty())
        return problem;
    const auto base = parseBaseUrl(options.baseUrl);
    if (!base)
        return base.problem();
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        ListRow row = list.rows[index];
        // A row with a note may have had words after its path. A malformed redirect rule has no URL to
        // resolve.
        if (trimTyped(row.typed).startsWith(u'/') && !row.url.isEmpty())
            row.url = row.note.isEmpty() ? row.typed : rowOfLine(row.typed).url;
        list.rows.replace(index, row);
    }
    resolvePaths(*base, list);
    list.baseUrl = options.baseUrl;
    return std::nullopt;
}

QString plainFileName(const ListOptions &options)
{
    const QString name = QFileInfo(options.fileName).fileName().toLower();
    return name.endsWith(u".gz") ? name.chopped(3) : name;
}

QString siteRoot(const WebUrl &site)
{
    return site.isHttpsAssumed ? site.authority() : site.origin();
}

QString withCredentials(const WebUrl &site, QString url)
{
    if (!site.credentials.isEmpty() && url.startsWith(site.origin() + u'/'))
        url.insert(url.indexOf(u"//") + 2,
                   QString::fromLatin1(site.credentials.toPercentEncoding(":") + '@'));
    return url;
}

} // namespace batchfetch
