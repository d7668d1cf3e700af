#include "runs/links/link_follower.h"

#include "base/url/host.h"
#include "checks/row_checker.h"
#include "runs/store/run_store.h"

#include <QDeadlineTimer>

namespace batchfetch {
namespace {

// These keep each step short, so that the event loop is never blocked for long.
constexpr qsizetype rowsPerStep = 200;
constexpr qsizetype pagesPerStep = 50;
constexpr std::chrono::milliseconds maxWorkTime{15};

} // namespace

LinkFollower::LinkFollower(const PreparedBatch &batch, RunRows &rows, AsyncBatch &fetcher)
    : m_batch(batch), m_rows(rows), m_fetcher(fetcher), m_batchStart(batch.rows.elapsed()),
      m_links(*batch.rows.data().list)
{
    const LinkRules &rules = batch.rows.info().layout.linkRules;
    std::ranges::copy_if(batch.indexes, std::back_inserter(m_unrouted),
                         [&](qsizetype index) { return rules.isFound(index); });
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &LinkFollower::work);
}

void LinkFollower::wake(std::optional<qsizetype> doneRow)
{
    if (doneRow && m_awaitingResponse.contains(*doneRow))
        m_sharingResponse[*doneRow] += m_awaitingResponse.take(*doneRow);
    if (!m_timer.isActive() && !m_isPaused && !m_isFinished)
        m_timer.start(0);
}

void LinkFollower::onFollowUp(const InspectedResult &result)
{
    const auto url = parseUrl(result.url);
    const auto robots =
        url && url->pathAndQuery == RobotsTxt::path ? m_robots.find(url->origin()) : m_robots.end();
    if (robots == m_robots.end() || *robots || result.cause == Cause::Stopped)
        return;
    *robots = RobotsTxt::of(result, PageInspector::robotsBodyOf(result), u"batchfetch");
    wake();
}

void LinkFollower::onFetcherFinished(Outcome stop)
{
    m_stop = stop;
    wake();
}

void LinkFollower::setPaused(bool paused)
{
    if (std::exchange(m_isPaused, paused) != paused)
        paused ? m_timer.stop() : wake();
}

void LinkFollower::work()
{
    const QDeadlineTimer timeUp(maxWorkTime);
    bool hasMore = true;
    while (hasMore && !m_isPaused && !timeUp.hasExpired())
        hasMore = m_router ? routeRows() || shareResponses() || readPages() : prepareRouter();
    hasMore ? wake() : finishIfDone();
    Q_EMIT worked();
}

/// The router needs to know where each start has led, and what robots.txt says there.
bool LinkFollower::prepareRouter()
{
    for (qsizetype start = 0; start < list().linkRules.crawledRows; ++start) {
        if (m_rows.phase(start) != Phase::Done)
            return false;
    }
    if (!m_scope)
        findScope();
    if (!m_stop && std::ranges::any_of(m_robots, [](const auto &robots) { return !robots; }))
        return false;
    m_router.emplace(*m_batch, *m_scope, m_robots);
    m_batch.reset();
    return true;
}

void LinkFollower::findScope()
{
    m_scope.emplace();
    for (qsizetype start = 0; start < list().linkRules.crawledRows; ++start) {
        const auto url = parseUrl(list().rows[start].url);
        if (!url)
            continue;
        const RowRecord record = recordsOf({start}).value(start);
        m_scope->addStart(*url, decidingUrlOf(record));
        const QString origin = m_scope->folders().last().origin();
        if (m_batch->settings.checks.ignoresRobots || m_robots.contains(origin))
            continue;
        // A site that is down is not asked again, unless earlier rows of it are waiting.
        if (decidingStatusOf(record) == 0 && m_unrouted.empty() &&
            list().rows.size() == list().linkRules.crawledRows)
            continue;
        m_robots.insert(origin, std::nullopt);
        m_fetcher.add({{start, origin + RobotsTxt::path.toString(), {}, PageInspector::forRobots()}});
    }
}

bool LinkFollower::routeRows()
{
    const auto end = m_unrouted.begin() + std::min<qsizetype>(std::ssize(m_unrouted), rowsPerStep);
    const QList<qsizetype> indexes(m_unrouted.begin(), end);
    m_unrouted.erase(m_unrouted.begin(), end);
    const QList<LinkRouter::Route> routes = m_router->route(list(), indexes);
    QList<AddedRequest> requests;
    for (qsizetype at = 0; at < indexes.size(); ++at) {
        const qsizetype index = indexes[at];
        if (const auto *reason = std::get_if<Skips::Reason>(&routes[at])) {
            Q_EMIT recordReady(reason->recordFor(index, list().rows[index].url));
        } else if (const auto *same = std::get_if<LinkRouter::SamePageAs>(&routes[at])) {
            (m_rows.phase(same->row) == Phase::Done ? m_sharingResponse[same->row]
                                                    : m_awaitingResponse[same->row])
                .append(index);
        } else if (m_stop) {
            Q_EMIT rowNotStarted(index, *m_stop);
        } else {
            requests.append(std::get<AddedRequest>(routes[at]));
        }
    }
    m_fetcher.add(requests);
    return !indexes.isEmpty();
}

bool LinkFollower::shareResponses()
{
    std::map<qsizetype, QList<qsizetype>> group;
    QList<qsizetype> pages;
    for (qsizetype rows = 0;
         !m_sharingResponse.empty() && rows < rowsPerStep && pages.size() < pagesPerStep;) {
        auto &[page, sharing] = *m_sharingResponse.begin();
        const QList<qsizetype> taken = sharing.mid(0, rowsPerStep);
        sharing.remove(0, taken.size());
        rows += taken.size();
        pages.append(page);
        group.emplace(page, taken);
        if (sharing.isEmpty())
            m_sharingResponse.erase(m_sharingResponse.begin());
    }
    const QHash<qsizetype, RowRecord> records = recordsOf(pages);
    for (const auto &[page, sharing] : group) {
        const auto record = records.constFind(page);
        const auto same = record == records.cend() || record->cause == Cause::Stopped
                              ? std::nullopt
                              : std::optional<SamePageRecords>(*record);
        for (const qsizetype index : sharing) {
            if (!same) {
                const bool timedOut = record == records.cend()
                                          ? m_rows.info().clock.timedOut
                                          : record->facts.outcome == Outcome::BatchTimeout;
                Q_EMIT rowNotStarted(index, timedOut ? Outcome::BatchTimeout : Outcome::Cancelled);
                continue;
            }
            RowRecord shared = same->recordFor(index, list().rows[index].url);
            // A stored time is on the run's clock, and a new record's on that of the batch.
            shared.facts.startedAt -= m_batchStart;
            Q_EMIT recordReady(shared);
        }
    }
    return !group.empty();
}

QList<qsizetype> LinkFollower::takeNextPages()
{
    if (!m_latePages.empty()) {
        if (m_rows.phase(m_latePages.front()) != Phase::Done)
            return {};
        return {m_latePages.takeFirst()};
    }
    QList<qsizetype> pages;
    const qsizetype end = std::min(m_rows.count(), m_nextPage + rowsPerStep);
    for (; m_nextPage < end && pages.size() < pagesPerStep; ++m_nextPage) {
        if (!m_router->mayBeRead(list(), m_nextPage))
            continue;
        if (m_rows.phase(m_nextPage) != Phase::Done)
            break;
        pages.append(m_nextPage);
    }
    return pages;
}

bool LinkFollower::readPages()
{
    const qsizetype first = m_nextPage;
    const QList<qsizetype> pages = takeNextPages();
    const QHash<qsizetype, RowRecord> records = recordsOf(pages);
    FoundRows found;
    for (const qsizetype page : pages) {
        m_mayAddRows = m_mayAddRows && !isStopped(page);
        if (const auto record = records.constFind(page); record != records.cend())
            readLinksOf(*record, found);
        // The late pages come next, however many pages happened to be done already.
        if (!m_latePages.isEmpty()) {
            m_nextPage = m_nextPage > first ? page + 1 : m_nextPage;
            break;
        }
    }
    for (qsizetype added = 0; added < found.rows.size(); ++added)
        m_unrouted.push_back(m_rows.count() + added);
    if (!found.sources.isEmpty() || !found.rows.isEmpty())
        m_rows.data().addRows(found);
    if (!found.rows.isEmpty())
        Q_EMIT rowsAdded(found.rows.size());
    return m_nextPage > first || !pages.isEmpty();
}

void LinkFollower::readLinksOf(const RowRecord &record, FoundRows &found)
{
    const FetchResult &facts = record.facts;
    const QString address = decidingUrlOf(record);
    auto url = record.links && !record.links->packedLinks.isEmpty() ? parseUrl(address) : Problem();
    const RunList &rows = list();
    const LinkRules &rules = rows.linkRules;
    if (!url || (!rules.isAlwaysRead(facts.index) && !m_router->isCrawled(*url)))
        return;
    const ListRow row = rows.rows[facts.index];
    if (const auto typed = parseUrl(row.url); typed && sharesCredentials(*typed, *url))
        url->credentials = typed->credentials;
    // A browser may have ended at another server than the one whose address is known.
    const QHostAddress server(url->host == hostOf(facts.finalUrl) ? facts.address : QString());
    const bool isPublic =
        provenanceOf(rows, facts.index).isFromPublicServer || !isPrivateServer(url->host, server);
    const QList<qsizetype> nowLinked = m_links.addPage(
        {*url, address, isPublic}, PageLinks::unpack(record.links->packedLinks), m_mayAddRows, found);
    if (rules.crawledRows > 0)
        m_latePages += nowLinked;
}

void LinkFollower::finishIfDone()
{
    if (!m_router || m_nextPage < m_rows.count() || !m_latePages.isEmpty())
        return;
    m_hasAddedAll = true;
    if (!m_stop)
        return;
    Q_ASSERT(m_awaitingResponse.isEmpty());
    m_isFinished = true;
    m_links.writeCounts(m_rows.data().changeList());
    if (const QStringList notices = m_links.notices() + m_router->notices(); !notices.isEmpty())
        Q_EMIT noticed(notices.join(u' '));
}

/// Leaves out the rows that have no record.
QHash<qsizetype, RowRecord> LinkFollower::recordsOf(const QList<qsizetype> &indexes)
{
    const RunData &run = std::as_const(m_rows).data();
    QList<qsizetype> recorded = indexes;
    recorded.removeIf([&](qsizetype index) { return !run.digests.recorded.testBit(index); });
    auto records = run.store->readWithLinks(recorded);
    if (records)
        return std::move(*records);
    m_failure = records.problem();
    m_mayAddRows = false;
    m_fetcher.cancel();
    return {};
}

bool LinkFollower::isStopped(qsizetype index) const
{
    return std::as_const(m_rows).data().digests.rows[index].group == RowDigest::stopped;
}

} // namespace batchfetch
