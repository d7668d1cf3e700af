#include "fetch/batch_handle.h"

#include "base/logging.h"
#include "base/text.h"
#include "base/url/password.h"
#include "fetch/scheduled_batch.h"
#include "fetch/validation.h"

#include <batchfetch/fetch_all.h>

#include <algorithm>

namespace batchfetch {
namespace {

ResourceBudget::Demand demandOf(const HostIndex &hosts, const FetchOptions &options, bool isOpen)
{
    constexpr int lookupsForRedirects = 16;
    qint64 atOnce = isOpen ? options.concurrency : 0;
    for (const int rows : hosts.rowsOfHost)
        atOnce += options.perHost > 0 ? std::min(rows, options.perHost) : rows;
    const auto lanes = static_cast<int>(std::min<qint64>(atOnce, options.concurrency));
    // Every DNS lookup may hang at the same time.
    const int lookups = LookupThreads::neededFor(hosts.names()) + std::min(lanes, lookupsForRedirects);
    return {lanes, std::min(lookups, ResourceBudget::maxLookups), !options.bodyDirectory.isEmpty()};
}

// QThread has no signal for an interruption, so it has to be polled.
constexpr std::chrono::milliseconds interruptionCheck{10};

} // namespace

BatchHandle::BatchHandle(std::shared_ptr<PoolThread> pool, std::function<void()> notify)
    : m_pool(std::move(pool)), m_mailbox(std::make_shared<Mailbox>(std::move(notify)))
{
}

BatchHandle::~BatchHandle()
{
    cancel();
    while (m_submitted && !m_mailbox->waitUntilClosed(std::chrono::seconds(1))) {
    }
}

std::optional<Refusal> BatchHandle::start(BatchSpec spec)
{
    const auto &[urls, options, indexes] = std::tie(spec.urls, spec.options, spec.indexes);
    Q_ASSERT(!m_submitted);
    QElapsedTimer clock;
    clock.start();
    m_total = indexes ? indexes->size() : urls.size();
    if (auto refusal = checkLimits(spec.isOpen ? std::max<qsizetype>(1, m_total) : m_total, options))
        return refusal;
    if (auto refusal = checkPreconditions(spec))
        return refusal;
    m_awaitsResult.assign(urls.size(), !indexes);
    if (indexes) {
        for (const qsizetype index : *indexes)
            m_awaitsResult[index] = true;
    }
    const HostIndex hosts = spec.hosts ? spec.hosts->among(m_awaitsResult) : HostIndex(urls, m_awaitsResult);
    if (spec.plan.namedAddresses.isEmpty() && spreadsSecrets(options, std::ssize(hosts.rowsOfHost))) {
        return Refusal{Refusal::Reason::CredentialsNeedHost,
                       Text::tr("The list has several hosts; name those that get the credentials and the "
                                "headers in FetchOptions::authHosts, or \"*\" for all.")};
    }
    if (!options.bodyDirectory.isEmpty()) {
        if (const auto problem = prepareBodyDirectory(options.bodyDirectory))
            return Refusal{Refusal::Reason::BodyDirectory, problem->message};
    }

    m_urls = urls;
    for (qsizetype index = 0; index < urls.size(); ++index) {
        if (m_awaitsResult[index] && hosts.hostOfRow[index] == HostIndex::none)
            m_invalidRows.push_back(index);
    }

    if (!m_pool)
        m_pool = std::make_shared<PoolThread>(options.concurrency);
    qCDebug(poolLog) << "a batch of" << m_total << "rows on" << hosts.rowsOfHost.size()
                     << "hosts: concurrency" << options.concurrency << "per host" << options.perHost
                     << "timeout" << options.timeout.count() << "ms, batch timeout"
                     << options.batchTimeout.count() << "ms, retries" << options.retries;
    const Scheduler::Rules rules{options.concurrency, options.perHost, options.hostDelay,
                                 spec.isOpen || hosts.names() > 0, spec.perAddedHost};
    const ResourceBudget::Demand demand = demandOf(hosts, options, spec.isOpen);
    RequestPlan plan(options, spec.plan);
    m_submitted = m_pool->submit({urls, std::move(plan), Scheduler(hosts, rules), demand,
                                  spec.coversList || m_total == urls.size(), clock, m_mailbox,
                                  std::move(spec.inspector), std::move(spec.provenanceOf), spec.isOpen,
                                  std::move(spec.makeVisitor)});
    if (!m_submitted)
        m_mailbox->close(describeShortage());
    return std::nullopt;
}

std::optional<Refusal> BatchHandle::checkPreconditions(const BatchSpec &spec) const
{
    const auto &indexes = spec.indexes;
    if (!QCoreApplication::instance())
        return Refusal{Refusal::Reason::NoApplication,
                       Text::tr("Create a QCoreApplication before fetching.")};
    if (m_pool && m_pool->capacity() < 1) {
        return Refusal{Refusal::Reason::Concurrency,
                       Text::tr("A pool's capacity must be 1 or more, not %1.").arg(m_pool->capacity())};
    }
    if (indexes && !indexes->isEmpty() &&
        (indexes->first() < 0 || indexes->last() >= spec.urls.size() ||
         std::adjacent_find(indexes->begin(), indexes->end(), std::greater_equal()) != indexes->end()))
        return Refusal{Refusal::Reason::InvalidOption,
                       Text::tr("The indexes must be in ascending order, and lie within the list.")};
    return std::nullopt;
}

void BatchHandle::cancel()
{
    m_mailbox->cancel();
    if (m_submitted && !m_state.closedWith)
        m_pool->change(m_mailbox, [](ScheduledBatch &batch) { batch.stop(Outcome::Cancelled); });
}

void BatchHandle::add(QList<AddedRequest> requests, bool areLast)
{
    requests.removeIf([&](const AddedRequest &request) {
        if (request.followUpInspector)
            return false;
        m_awaitsResult.resize(std::max<qsizetype>(std::ssize(m_awaitsResult), request.index + 1));
        m_awaitsResult[request.index] = true;
        m_nextUnfinished = std::min(m_nextUnfinished, request.index);
        ++m_total;
        if (!hostOf(request.url).isEmpty())
            return false;
        m_invalidRows.push_back(request.index);
        m_invalidAddedUrls.insert(request.index, request.url);
        return true;
    });
    if (m_submitted && !m_state.closedWith)
        m_pool->change(m_mailbox,
                       [requests, areLast](ScheduledBatch &batch) { batch.add(requests, areLast); });
}

void BatchHandle::addVisit(const Visit &visit)
{
    if (m_submitted && !m_state.closedWith)
        m_pool->change(m_mailbox, [visit](ScheduledBatch &batch) { batch.addVisit(visit); });
}

void BatchHandle::setPaused(bool paused)
{
    m_mailbox->setPaused(paused);
    if (!paused && m_submitted)
        m_pool->wake();
}

void BatchHandle::collect()
{
    if (m_events.empty())
        m_state = m_mailbox->take(m_events);
}

std::optional<BatchEvent> BatchHandle::next()
{
    std::optional<BatchEvent> event;
    if (!m_events.empty()) {
        event = std::move(m_events.front());
        m_events.pop_front();
    } else if (!m_invalidRows.empty()) {
        event = withoutAttempt(m_invalidRows.front());
        m_invalidRows.pop_front();
    } else if (m_state.closedWith && m_done < m_total) {
        while (!m_awaitsResult[m_nextUnfinished])
            ++m_nextUnfinished;
        event = withoutAttempt(m_nextUnfinished);
    }
    if (const auto *result = event ? std::get_if<InspectedResult>(&*event) : nullptr) {
        Q_ASSERT(m_awaitsResult[result->index]);
        m_awaitsResult[result->index] = false;
        ++m_done;
    }
    return event;
}

InspectedResult BatchHandle::withoutAttempt(qsizetype index)
{
    const Ending stop = m_state.closedWith.value_or(describeStop(Outcome::Cancelled, false));
    if (index < m_urls.size() || m_invalidAddedUrls.contains(index))
        return {resultWithoutAttempt(
            index, index < m_urls.size() ? m_urls.at(index) : m_invalidAddedUrls.take(index), stop)};
    // Only the caller still has the URL of a row that it has added.
    InspectedResult result;
    result.index = index;
    result.outcome = stop.outcome;
    result.cause = stop.cause;
    result.message = stop.message;
    return result;
}

FetchResult resultWithoutAttempt(qsizetype index, const QString &typed, const Ending &stop)
{
    FetchResult result;
    result.index = index;
    result.url = displayUrl(typed);
    if (const auto url = parseUrl(typed)) {
        result.outcome = stop.outcome;
        result.cause = stop.cause;
        result.message = stop.message;
        appendSentence(result.message, url->repairs);
    } else {
        result.outcome = Outcome::InvalidUrl;
        result.cause = hasHostThatQtRejects(typed) ? Cause::Unreadable : Cause::InvalidUrl;
        result.message = url.problem().message;
    }
    return result;
}

void sortByIndex(QList<FetchResult> &results)
{
    std::ranges::sort(results, {}, &FetchResult::index);
}

BatchResult fetchBatch(std::shared_ptr<PoolThread> pool, BatchSpec spec, const std::stop_token &stop)
{
    BatchHandle batch(std::move(pool), {});
    const auto shouldStop = [&] {
        return stop.stop_requested() || QThread::currentThread()->isInterruptionRequested();
    };
    if (shouldStop())
        batch.cancel();
    if (auto refusal = batch.start(std::move(spec)))
        return {std::move(refusal), {}};

    BatchResult outcome;
    outcome.results.reserve(batch.progress().total);
    while (!batch.isFinished()) {
        if (shouldStop())
            batch.cancel();
        batch.mailbox().waitUntilClosed(interruptionCheck);
        batch.collect();
        while (auto event = batch.next()) {
            if (auto *result = std::get_if<InspectedResult>(&*event))
                outcome.results.append(std::move(*result));
        }
    }
    sortByIndex(outcome.results);
    return outcome;
}

BatchResult fetchAll(const QStringList &urls, const FetchOptions &options, const std::stop_token &stop)
{
    return fetchBatch(nullptr, {urls, options}, stop);
}

BatchResult fetchAll(const FetchPool &pool, const QStringList &urls, const FetchOptions &options,
                     const std::stop_token &stop)
{
    return fetchBatch(PoolThread::of(pool), {urls, options}, stop);
}

} // namespace batchfetch
