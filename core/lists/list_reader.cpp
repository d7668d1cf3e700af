#include "lists/list_reader.h"

#include "lists/base_url.h"
#include "lists/formats/feed_form.h"
#include "lists/formats/har_form.h"
#include "lists/formats/htaccess_form.h"
#include "lists/formats/html_form.h"
#include "lists/formats/json_export_form.h"
#include "lists/formats/line_form.h"
#include "lists/formats/redirects_form.h"
#include "lists/formats/sitemap_form.h"
#include "lists/formats/table_form.h"
#include "lists/formats/typed_line.h"

namespace batchfetch {
namespace {

Fallible<UrlList> readAnyForm(QStringView text, const ListOptions &options)
{
    // From the surest sign to the weakest.
    for (const auto read : {readSitemapForm, readFeedForm, readHtmlForm, readHarForm, readJsonExport,
                            readHtaccessForm, readRedirectsForm}) {
        if (auto list = options.sheet.isEmpty() ? read(text, options) : std::nullopt)
            return std::move(*list);
    }
    if (const auto layout = findTableLayout(text, options))
        return readTable(text, *layout, options);
    return readLines(text, options);
}

} // namespace

Fallible<UrlList> readList(QStringView text, const ListOptions &options)
{
    if (text.size() > maxListBytes)
        return listTooLarge();
    if (text.startsWith(QChar::ByteOrderMark))
        text = text.sliced(1);
    const auto base = options.baseUrl.isEmpty() ? WebUrl() : parseBaseUrl(options.baseUrl);
    auto list = base ? readAnyForm(text, options) : base.problem();
    if (!list)
        return list;
    list->sources = {options.fileName.isEmpty() ? Text::tr("pasted") : options.fileName};
    list->baseUrl = options.baseUrl;
    if (!options.baseUrl.isEmpty())
        resolvePaths(*base, *list);
    return list;
}

std::optional<Problem> reinterpret(UrlList &list, const ListOptions &options)
{
    if (auto problem = chooseExpectations(list, options); problem || options.baseUrl.isEmpty())
        return problem;
    const auto base = parseBaseUrl(options.baseUrl);
    if (!base)
        return base.problem();
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        ListRow row = list.rows[index];
        // A note may be that of a line that was cut after its path. A rule that could not be read has no URL.
        if (trimTyped(row.typed).startsWith(u'/') && !row.url.isEmpty())
            row.url = row.note.isEmpty() ? row.typed : rowOfLine(row.typed).url;
        list.rows.replace(index, row);
    }
    resolvePaths(*base, list);
    list.baseUrl = options.baseUrl;
    return std::nullopt;
}

} // namespace batchfetch
