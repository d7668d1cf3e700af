#include "runs/links/link_router.h"

#include "fetch/batch_handle.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

bool isLogoutLink(const WebUrl &url)
{
    static const QRegularExpression word(
        QStringLiteral(R"([/?&=]((log|sign)[-_]?(out|off)|abmelden|deconnexion)(\.\w+)?([/?&=]|\z))"),
        QRegularExpression::CaseInsensitiveOption);
    return url.pathAndQuery.contains(word);
}

} // namespace

LinkRouter::LinkRouter(const PreparedBatch &before, CrawlScope scope, Robots robots)
    : m_checks(before.settings.checks), m_naming(before.settings.naming), m_scope(std::move(scope)),
      m_robots(std::move(robots))
{
    const RunData &run = before.rows.data();
    const RunList &list = *run.list;
    const auto hasResult = [&](qsizetype index) { return wasChecked(run.digests.rows[index].verdict); };
    // Someone who checks a row again wants a new response, and not that of another row from before.
    const bool checksAgain = std::ranges::any_of(before.indexes, hasResult);
    QSet<QByteArray> pages;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        const bool isInBatch = std::ranges::binary_search(before.indexes, index);
        const bool isFetchedNow =
            isInBatch && !list.linkRules.isFound(index) && !before.skips->reasonFor(index);
        const auto url =
            isFetchedNow || (!isInBatch && hasResult(index)) ? parseUrl(list.rows[index].url) : Problem();
        if (!url)
            continue;
        const QByteArray page = url->asSent().toUtf8();
        if ((isFetchedNow || !checksAgain) && !m_fetchingRows.contains(page))
            m_fetchingRows.insert(page, static_cast<int>(index));
        if (index < list.linkRules.crawledRows ||
            (list.linkRules.isFound(index) && countsAsPage(list.links[index], *url)))
            pages.insert(page);
    }
    m_pages = pages.size();
}

QList<LinkRouter::Route> LinkRouter::route(const RunList &list, const QList<qsizetype> &indexes)
{
    UrlList group;
    QList<qsizetype> positions;
    for (const qsizetype index : indexes) {
        positions.append(group.rows.size());
        group.rows.append(list.rows[index]);
    }
    const auto skips = Skips::among(group, positions, m_checks);
    QList<Route> routes;
    for (const qsizetype index : indexes) {
        const Skips::Reason *reason = skips->reasonFor(routes.size());
        routes.append(reason ? *reason : routeOf(list, index));
    }
    return routes;
}

LinkRouter::Route LinkRouter::routeOf(const RunList &list, qsizetype index)
{
    const RowLinks &link = list.links[index];
    if (link.fillsList) {
        return Skips::Reason{"max-pages",
                             Text::tr("Not fetched: the run has as many rows as it can hold, and "
                                      "further links are left out. Check a part of the site.")};
    }
    const auto address = urlToRequest(list, index, m_checks);
    if (!address)
        return Skips::lackOfSecret();
    const AddedRequest request{index, *address, provenanceOf(list, index)};
    const auto url = parseUrl(request.url);
    if (!url)
        return request;
    const QByteArray page = url->asSent().toUtf8();
    if (const auto earlier = m_fetchingRows.constFind(page); earlier != m_fetchingRows.cend())
        return SamePageAs{*earlier};
    if (m_checks.hasSession && isLogoutLink(*url))
        return Skips::Reason{"skip", Text::tr("Skipped: this link would log you out.")};
    if (const auto reason = reasonOfRobots(*url)) {
        m_disallowed += reason->cause == "robots" ? 1 : 0;
        return *reason;
    }
    if (countsAsPage(link, *url) && ++m_pages > m_checks.maxPages) {
        ++m_pastLimit;
        return Skips::Reason{"max-pages",
                             Text::tr("Not fetched: the crawl has reached its limit of %1.")
                                 .arg(counted(m_checks.maxPages, Text::tr("%1 page"), Text::tr("%1 pages")))};
    }
    m_fetchingRows.insert(page, static_cast<int>(index));
    return request;
}

bool LinkRouter::countsAsPage(const RowLinks &link, const WebUrl &url) const
{
    // Old links with the other scheme, or without the www., are redirected to pages of the site.
    return !link.isEmbedded && m_scope.hasHostOf(url) &&
           std::ranges::any_of(m_scope.folders(),
                               [&](const WebUrl &folder) { return isInFolder(url, folder); });
}

std::optional<Skips::Reason> LinkRouter::reasonOfRobots(const WebUrl &url) const
{
    const auto found = m_robots.constFind(url.origin());
    if (found == m_robots.cend() || !*found)
        return std::nullopt;
    const Fallible<RobotsTxt> &robots = **found;
    if (!robots) {
        return Skips::Reason{"robots-unread",
                             Text::tr("Not fetched: %1, so it is not known whether crawling is allowed.")
                                 .arg(robots.problem().message)};
    }
    if (const QString rule = robots->ruleAgainst(url); !rule.isEmpty())
        return Skips::Reason{"robots", Text::tr("Skipped: robots.txt has “%1”.").arg(excerpt(rule, 100))};
    return std::nullopt;
}

bool LinkRouter::isCrawled(const WebUrl &url) const
{
    const auto reason = reasonOfRobots(url);
    return m_scope.contains(url) && !(reason && reason->cause == "robots");
}

bool LinkRouter::mayBeRead(const RunList &list, qsizetype index) const
{
    const LinkRules &rules = list.linkRules;
    if (rules.isAlwaysRead(index))
        return true;
    const auto url =
        rules.crawledRows == 0 || list.links[index].isEmbedded ? Problem() : parseUrl(list.rows[index].url);
    return url && m_scope.hasHostOf(*url);
}

QStringList LinkRouter::notices() const
{
    QStringList sentences;
    if (m_disallowed > 0) {
        sentences.append(Text::tr("robots.txt disallows %1. If the site is yours, use %2.")
                             .arg(counted(m_disallowed, Text::tr("%1 link"), Text::tr("%1 links")),
                                  nameOf(u"ignore-robots", m_naming)));
    }
    if (m_pastLimit > 0) {
        sentences.append(
            Text::tr("The crawl has reached its limit of %1, so the site was not checked in full. Raise %2.")
                .arg(counted(m_checks.maxPages, Text::tr("%1 page"), Text::tr("%1 pages")),
                     nameOf(u"max-pages", m_naming)));
    }
    return sentences;
}

} // namespace batchfetch
