#include "lists/run_list.h"

#include "base/url/host_index.h"
#include "base/url/password.h"

#include <algorithm>

namespace batchfetch {
namespace {

ListCounts countsOf(const HostIndex &index)
{
    const qsizetype allRows = std::ssize(index.hostOfRow);
    ListCounts counts{.rows = allRows, .invalid = allRows, .hosts = std::ssize(index.rowsOfHost)};
    for (const qsizetype rows : index.rowsOfHost) {
        counts.invalid -= rows;
        counts.rowsOfLargestHost = std::max(counts.rowsOfLargestHost, rows);
    }
    return counts;
}

} // namespace

ListCounts ListCounts::of(const QStringList &urls)
{
    return countsOf(HostIndex(urls));
}

RunList::RunList(UrlList list)
    : UrlList(std::move(list)), hosts(std::make_shared<HostIndex>(urlSource())), counts(countsOf(*hosts))
{
    if (linkRules.findsLinks()) {
        linkRules.listedRows = listedRows();
        links.resize(rows.size());
        // Rows without a source have the index 0, which must not become that of a page.
        sources.resize(std::max<qsizetype>(1, sources.size()));
    }
    for (qsizetype index = 0; index < rows.size(); ++index) {
        const ListRow row = rows[index];
        longestUrl = std::max(longestUrl, displayUrl(row.typed).size());
        if (index < counts.rows && hosts->hostOfRow[index] == HostIndex::none && row.isNoWebLink())
            ++counts.notLinks;
    }
}

UrlSource RunList::urlSource() const
{
    return {listedRows(), [all = rows](qsizetype index) { return all[index].url; }};
}

QString ListCounts::describe() const
{
    if (hosts == 0 && notLinks == 0)
        return counted(rows, Text::tr("%1 row, which is invalid"), Text::tr("%1 rows, all invalid"));
    QString text = Text::tr("%1 on %2")
                       .arg(counted(rows - notLinks, Text::tr("%1 URL"), Text::tr("%1 URLs")),
                            counted(hosts, Text::tr("%1 host"), Text::tr("%1 hosts")));
    if (invalid > notLinks)
        text = Text::tr("%1, %2 invalid").arg(text, formatCount(invalid - notLinks));
    if (notLinks > 0)
        text += counted(notLinks, Text::tr(", and %1 row without a web link"),
                        Text::tr(", and %1 rows without a web link"));
    return text;
}

QString ListCounts::describePreview() const
{
    return Text::tr("%1. Nothing was sent.").arg(describe());
}

} // namespace batchfetch
