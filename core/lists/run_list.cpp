#include "lists/run_list.h"

#include "base/url/host_index.h"
#include "base/url/password.h"

#include <algorithm>

namespace batchfetch {
namespace {

ListCounts shapeOf(const HostIndex &index)
{
    const qsizetype allRows = std::ssize(index.hostOfRow);
    ListCounts shape{.rows = allRows, .invalid = allRows, .hosts = std::ssize(index.rowsOfHost)};
    for (const qsizetype rows : index.rowsOfHost) {
        shape.invalid -= rows;
        shape.rowsOfLargestHost = std::max(shape.rowsOfLargestHost, rows);
    }
    return shape;
}

} // namespace

ListCounts ListCounts::of(const QStringList &urls)
{
    return shapeOf(HostIndex(urls));
}

RunList::RunList(UrlList list)
    : UrlList(std::move(list)), hosts(std::make_shared<HostIndex>(urlSource())), shape(shapeOf(*hosts))
{
    for (const ListRow &row : rows)
        longestUrl = std::max(longestUrl, displayUrl(row.typed).size());
}

UrlSource RunList::urlSource() const
{
    return {rows.size(), [all = rows](qsizetype index) { return all[index].url; }};
}

QString ListCounts::describe() const
{
    if (hosts == 0)
        return counted(rows, Text::tr("%1 row, which is invalid"), Text::tr("%1 rows, all invalid"));
    const QString text = Text::tr("%1 on %2")
                             .arg(counted(rows, Text::tr("%1 URL"), Text::tr("%1 URLs")),
                                  counted(hosts, Text::tr("%1 host"), Text::tr("%1 hosts")));
    return invalid == 0 ? text : Text::tr("%1, %2 invalid").arg(text, formatCount(invalid));
}

QString ListCounts::describePreview() const
{
    return Text::tr("%1. Nothing was sent.").arg(describe());
}

} // namespace batchfetch
