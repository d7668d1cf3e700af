#pragma once

#include "checks/indexing/robots_txt.h"
#include "fetch/mailbox.h"
#include "lists/web/link_set.h"
#include "runs/batch/preparation.h"
#include "runs/batch/row_rules.h"

#include <variant>

namespace batchfetch {

/// Decides how each row that was found on a page gets its result. It has no I/O.
class LinkRouter {
public:
    /// The row differs only in its fragment from this earlier row, and takes that row's response.
    struct SamePageAs {
        qsizetype row;
    };
    /// A row is either fetched, or not fetched for a reason, or has the page of another row.
    using Route = std::variant<AddedRequest, Skips::Reason, SamePageAs>;
    /// The robots.txt of each origin that is crawled.
    using Robots = QHash<QString, std::optional<Fallible<RobotsTxt>>>;

    /// `before` are the run's rows as the batch began.
    LinkRouter(const PreparedBatch &before, CrawlScope scope, Robots robots);

    /// Rows must be routed in ascending order, so that the limit on pages always stops at the same one.
    QList<Route> route(const RunList &list, const QList<qsizetype> &indexes);
    /// Whether the links on the page at this URL are part of the crawl.
    [[nodiscard]] bool isCrawled(const WebUrl &url) const;
    /// Whether the row may turn out to be a page whose links are read.
    [[nodiscard]] bool mayBeRead(const RunList &list, qsizetype index) const;
    /// Returns sentences about the rows that were not fetched.
    [[nodiscard]] QStringList notices() const;

private:
    Route routeOf(const RunList &list, qsizetype index);
    [[nodiscard]] bool countsAsPage(const RowLinks &link, const WebUrl &url) const;
    [[nodiscard]] std::optional<Skips::Reason> reasonOfRobots(const WebUrl &url) const;

    const Checks m_checks;
    const Naming m_naming;
    const CrawlScope m_scope;
    const Robots m_robots;
    /// The row that fetches each URL without a fragment, or has done so.
    QHash<QByteArray, int> m_fetchingRows;
    qsizetype m_pages = 0;
    qsizetype m_disallowed = 0;
    qsizetype m_pastLimit = 0;
};

} // namespace batchfetch
