#include "base/text.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "lists/list_sources.h"
#include "lists/web/sitemaps.h"
#include "runs/settings/settings.h"

#include <batchfetch/run_input.h>

namespace batchfetch {
namespace {

Fallible<UrlList> fetchSitemaps(const ListSources &sources, const RunSettings &settings)
{
    const auto report = [&](const SitemapProgress &progress) {
        if (sources.showProgress)
            sources.showProgress({.total = std::max<qsizetype>(1, progress.known), .done = progress.done},
                                 progress.describe());
    };
    return readSitemaps({.addresses = sources.sitemaps,
                         .options = settings.optionsForSitemaps(sources.sitemaps),
                         .baseUrl = sources.baseUrl,
                         .report = report},
                        FetchPool(settings.options.concurrency));
}

} // namespace

Fallible<std::shared_ptr<const RunList>> readLists(const ListSources &sources,
                                                   const std::shared_ptr<const RunSettings> &settings)
{
    auto list = readSources(sources);
    if (list && !sources.sitemaps.isEmpty()) {
        auto fetched = fetchSitemaps(sources, settings ? *settings : **readSettings());
        list = fetched ? joinLists({std::move(*list), std::move(*fetched)}) : fetched.problem();
    }
    if (list && !sources.crawls.isEmpty()) {
        UrlList starts;
        for (const QString &url : sources.crawls) {
            if (const auto start = parseUrl(url); !start)
                return Problem{Text::tr("A crawl cannot start at “%1”. %2")
                                   .arg(excerpt(displayUrl(url)), start.problem().message)};
            starts.rows.append(ListRow::of(url));
        }
        list = joinLists({std::move(starts), std::move(*list)});
    }
    if (!list)
        return list.problem();
    list->linkRules = {sources.links, sources.crawls.size()};
    if (!list->rows.isEmpty())
        return std::make_shared<const RunList>(std::move(*list));
    const QString first = shownSourceName((sources.names + sources.sitemaps).value(0));
    return Problem{
        (QStringList{Text::tr("The list is empty: there are no URLs in %1.").arg(first)} + list->notices)
            .join(u' ')};
}

QStringList noticesOf(const RunList &list)
{
    return list.notices;
}

} // namespace batchfetch
