#include "fetch/scheduled_batch.h"

#include "base/logging.h"
#include "base/text.h"
#include "base/url/password.h"

namespace batchfetch {

using namespace std::chrono_literals;

ScheduledBatch::ScheduledBatch(SubmittedBatch batch, WorkQueue &disk, QList<WorkQueue *> pages,
                               LookupThreads &lookups, const Machine &machine)
    : m_batch(std::move(batch)), m_names(lookups, m_batch.clock, inactivityTimeout(options())),
      m_routes(machine), m_shared{m_batch.plan,
                                  m_names,
                                  disk,
                                  m_routes,
                                  [this](const QString &host) { return m_pacer.waitBeforeHop(host, now()); },
                                  m_batch.inspector.get()},
      m_pages(std::move(pages)),
      m_prefetcher(
          m_batch.scheduler, m_names, [this](int row) { return nameToLookUp(urlOf(row)); },
          options().concurrency),
      m_pacer(m_batch.scheduler), m_retrier(options(), m_batch.scheduler, m_pacer),
      m_retryCoordinator({options(), m_batch.clock, m_retrier, m_names,
                          [this](BatchEvent event) { post(std::move(event)); }},
                         lookups, machine),
      m_visits({options(), m_batch.clock, m_batch.scheduler, m_pacer}, m_batch.makeVisitor),
      m_memory(machine, m_transfers)
{
    connect(&m_visits, &VisitQueue::laneFreed, this, &ScheduledBatch::laneFreed);
    connect(&m_visits, &VisitQueue::ended, this, &ScheduledBatch::onVisitEnded);
    connect(&m_visits, &VisitQueue::changed, this, &ScheduledBatch::changed);
    connect(&m_prefetcher, &DnsPrefetcher::hostReleased, this, &ScheduledBatch::changed);
    connect(&m_retryCoordinator, &RetryCoordinator::changed, this, &ScheduledBatch::changed);
    for (int host = 0; m_batch.isOpen && host < scheduler().hostCount(); ++host)
        m_hostNumbers.insert(urlOf(scheduler().firstRowOf(host)).host, host);
    if (m_batch.inspector)
        m_pages.first()->post(0, [inspector = m_batch.inspector] { inspector->warmUp(); });
    if (options().batchTimeout > 0ms)
        m_batchTimer.start(std::max(0ms, options().batchTimeout - now()));
}

void ScheduledBatch::add(const QList<AddedRequest> &requests, bool areLast)
{
    if (m_stoppedWith)
        return;
    for (const AddedRequest &request : requests) {
        const auto row = static_cast<int>(request.index);
        const int host = hostNumberOf(hostOf(request.url));
        if (request.followUpInspector) {
            queueFollowUp({*parseUrl(request.url), request.followUpInspector}, row, host);
        } else {
            m_addedRows.insert(row, request);
            m_batch.scheduler.addRow(row, host);
        }
    }
    m_batch.isOpen = !areLast;
    Q_EMIT changed();
}

void ScheduledBatch::addVisit(const Visit &visit)
{
    if (m_stoppedWith)
        return;
    if (visit.index >= m_batch.urls.size())
        m_addedRows.insert(visit.index, {visit.index, visit.url, visit.provenance});
    m_batch.scheduler.setHostOf(static_cast<int>(visit.index), hostNumberOf(hostOf(visit.url)));
    m_visits.add(visit);
    Q_EMIT changed();
}

int ScheduledBatch::hostNumberOf(const QString &host)
{
    const auto known = m_hostNumbers.constFind(host);
    return known != m_hostNumbers.cend() ? *known : *m_hostNumbers.insert(host, m_batch.scheduler.addHost());
}

bool ScheduledBatch::mayStartRows()
{
    const bool overdue = options().batchTimeout > 0ms && now() >= options().batchTimeout;
    return !m_stoppedWith && !overdue && !m_batch.mailbox->isCancelled() && !m_batch.mailbox->isPaused() &&
           m_retryCoordinator.allowsStart();
}

bool ScheduledBatch::wantsLane()
{
    if (!mayStartRows())
        return false;
    m_batch.scheduler.advanceTo(now());
    m_prefetcher.advanceTo(now());
    if (m_visits.next())
        return true;
    // At concurrency 1 rows run in input order, even if a later row's DNS lookup is quicker.
    return scheduler().canStart() && !m_visits.isFull() &&
           !(options().concurrency == 1 && m_prefetcher.expectsRowBefore(scheduler().peek(HostIndex::none)));
}

std::optional<ScheduledBatch::NextRequest> ScheduledBatch::takeNext(int laneHost)
{
    if (const auto visited = m_visits.next())
        return m_pacer.admit(*visited, now()) ? std::optional(NextRequest{*visited, {}}) : std::nullopt;
    if (auto abandoned = m_retrier.abandonNext(laneHost)) {
        post(std::move(*abandoned));
        return std::nullopt;
    }
    const int row = scheduler().peek(laneHost);
    if (!m_pacer.admit(row, now()))
        return std::nullopt;
    if (const FetchResult *earlier = m_retrier.earlier(row)) {
        if (const auto failedAt = parseUrl(earlier->finalUrl))
            m_names.forgetFailure(nameToLookUp(*failedAt), earlier->startedAt + earlier->duration + 1ms);
    }
    WebUrl url = urlOf(row);
    if (!m_prefetcher.admit(row, nameToLookUp(url)))
        return std::nullopt;
    return NextRequest{m_batch.scheduler.start(laneHost), std::move(url)};
}

void ScheduledBatch::startAttempt(const NextRequest &next, Lane &lane)
{
    const int row = next.row;
    if (!next.url) {
        post(AttemptStarted{row, now()});
        return m_visits.start(row, lane, sharedFor(row));
    }
    FetchResult result;
    result.index = row;
    const QueuedFollowUp *followUp = followUpAt(row);
    result.url = followUp ? followUp->url.asSent() : displayUrl(typedUrlOf(row));
    result.attempts = 1;
    result.startedAt = now();
    if (const FetchResult *earlier = m_retrier.earlier(row)) {
        result.attempts += earlier->attempts;
        result.bodyFile = earlier->bodyFile;
    }
    m_retrier.noteStart(row);
    m_pacer.noteStart(row, result.startedAt);
    post(AttemptStarted{row, result.startedAt});
    qCDebug(poolLog) << "row" << row + 1 << "starts attempt" << result.attempts << "at"
                     << result.startedAt.count() << "ms, with" << scheduler().active() << "in flight";

    const Provenance provenance = followUp ? followUp->provenance : provenanceOf(row);
    auto *transfer = new Transfer(
        lane, sharedFor(row), followUp ? followUp->rowUrl : *next.url, std::move(result),
        [this, &lane](InspectedResult ended) { onAttemptEnded(std::move(ended), &lane); },
        followUp ? std::optional(followUp->url) : std::nullopt, provenance);
    transfer->setParent(this);
    m_transfers.emplace(row, transfer);
    m_memory.start();
    Q_ASSERT(std::ssize(m_transfers) + m_visits.running() == scheduler().active());
}

Transfer::Shared ScheduledBatch::sharedFor(int row) const
{
    Transfer::Shared shared = m_shared;
    shared.pages = m_pages[row % m_pages.size()];
    if (const QueuedFollowUp *followUp = followUpAt(row))
        shared.inspector = followUp->inspector.get();
    return shared;
}

void ScheduledBatch::noteReducedConcurrency(int lanes, const QString &shortage)
{
    if (lanes < demand().lanes && !std::exchange(m_hasReducedConcurrency, true)) {
        post(Notice{Text::tr("This computer's limit on %1 leaves room for %2 at once, not %3.")
                        .arg(shortage, counted(lanes, Text::tr("%1 request"), Text::tr("%1 requests")),
                             formatCount(demand().lanes))});
    }
}

bool ScheduledBatch::isOver() const
{
    return m_stoppedWith ? m_transfers.empty()
                         : !m_batch.isOpen && scheduler().isDone() && !m_retryCoordinator.holdsRows() &&
                               m_visits.isEmpty();
}

void ScheduledBatch::reportProgress()
{
    const auto never = Scheduler::Time::max();
    const auto wake =
        std::min(scheduler().nextWake().value_or(never), m_prefetcher.nextWake().value_or(never));
    // No timer is needed while rows may not start, since the end of that state emits changed().
    if (wake != never && mayStartRows())
        m_wake.start(std::max(0ms, wake - now()));
    m_batch.mailbox->setActivity(activity());
}

void ScheduledBatch::stop(Outcome outcome)
{
    if (m_stoppedWith)
        return;
    m_stoppedWith = outcome;
    qCDebug(poolLog) << "the batch stops:" << outcomeName(outcome);
    m_retryCoordinator.stop();
    m_visits.stop();
    for (auto &[row, lastAttempt] : m_retrier.takeWaiting()) {
        lastAttempt.missedRetry = true;
        post(std::move(lastAttempt));
    }
    // The map is copied, since a transfer may end and remove itself at once.
    for (const auto &[row, transfer] : std::map(m_transfers))
        transfer->stop(outcome);
    Q_EMIT changed();
}

const ScheduledBatch::QueuedFollowUp *ScheduledBatch::followUpAt(qsizetype request) const
{
    return request < Scheduler::firstFollowUp ? nullptr : &m_followUps[request - Scheduler::firstFollowUp];
}

WebUrl ScheduledBatch::urlOf(int request) const
{
    const QueuedFollowUp *followUp = followUpAt(request);
    return followUp ? followUp->url : *parseUrl(typedUrlOf(request));
}

QString ScheduledBatch::typedUrlOf(int row) const
{
    return row < m_batch.urls.size() ? m_batch.urls.at(row) : m_addedRows.value(row).url;
}

Provenance ScheduledBatch::provenanceOf(int row) const
{
    if (row >= m_batch.urls.size())
        return m_addedRows.value(row).provenance;
    return m_batch.provenanceOf ? m_batch.provenanceOf(row) : Provenance();
}

void ScheduledBatch::queueFollowUp(FollowUp followUp, int row, int host)
{
    m_followUps.push_back({std::move(followUp), row, urlOf(row), provenanceOf(row)});
    m_batch.scheduler.addFollowUp(host);
}

void ScheduledBatch::queueFollowUps(const InspectedResult &result)
{
    const auto row = static_cast<int>(result.index);
    if (!m_batch.inspector || m_stoppedWith || followUpAt(row))
        return;
    for (FollowUp &followUp : m_batch.inspector->followUpsFor(result))
        queueFollowUp(std::move(followUp), row, scheduler().hostOf(row));
}

void ScheduledBatch::post(BatchEvent event)
{
    const auto *started = std::get_if<AttemptStarted>(&event);
    const auto *retry = std::get_if<RetryScheduled>(&event);
    if ((started && followUpAt(started->index)) || (retry && followUpAt(retry->index)))
        return;
    auto *result = std::get_if<InspectedResult>(&event);
    if (result)
        m_addedRows.remove(result->index);
    if (result && followUpAt(result->index)) {
        result->index = followUpAt(result->index)->forRow;
        return m_batch.mailbox->post(FollowUpFinished{std::move(*result)});
    }
    m_batch.mailbox->post(std::move(event));
}

QString ScheduledBatch::nameToLookUp(const WebUrl &url)
{
    const auto route = m_batch.plan.routeFor(url);
    return route ? route->destination.name : QString();
}

void ScheduledBatch::onAttemptEnded(InspectedResult result, Lane *lane)
{
    const auto row = static_cast<int>(result.index);
    qCDebug(poolLog) << "row" << row + 1 << "ends as" << outcomeName(result.outcome)
                     << causeName(result.cause) << "after" << result.duration.count() << "ms and"
                     << result.bytes << "bytes";
    Transfer *transfer = m_transfers.extract(row).mapped();
    transfer->deleteLater();
    queueFollowUps(result);
    m_batch.scheduler.finish(row, result.outcome != Outcome::Timeout);
    if (result.cause == Cause::Local)
        Q_EMIT ranOutOfResources();
    if (m_stoppedWith)
        post(std::move(result));
    else
        m_retryCoordinator.take(std::move(result), transfer->hop(), !m_transfers.empty());
    Q_EMIT laneFreed(lane);
    Q_EMIT changed();
}

void ScheduledBatch::onVisitEnded(const VisitResult &result, bool isFinal)
{
    if (isFinal) {
        queueFollowUps(result);
        m_addedRows.remove(result.index);
    }
    post(isFinal ? BatchEvent(VisitFinished{result}) : RetryScheduled{result.index});
    Q_EMIT changed();
}

void ScheduledBatch::close()
{
    qCDebug(poolLog) << "the batch is over after" << now().count() << "ms";
    m_batchTimer.stop();
    m_wake.stop();
    m_retryCoordinator.stop();
    m_visits.stop();
    if (m_batch.coversList && !m_stoppedWith) {
        const QStringList unused = m_batch.plan.describeUnused();
        for (const QString &sentence : unused)
            post(Notice{sentence});
    }
    m_batch.mailbox->close(describeStop(m_stoppedWith.value_or(Outcome::Cancelled), false));
}

Mailbox::Activity ScheduledBatch::activity() const
{
    const int active = scheduler().active();
    const Progress::Wait wait = scheduler().waitReason();
    if (m_retryCoordinator.isNetworkDown())
        return {active, Progress::Wait::RetryBackoff, Text::tr("Network is down: waiting")};
    if (const QString pace = m_pacer.describeWait(); !pace.isEmpty())
        return {active, wait, pace};
    if (m_visits.running() > 0 && m_transfers.empty())
        return {active, Progress::Wait::None, Text::tr("loading pages in the browser")};
    if (wait == Progress::Wait::PerHostLimit && m_prefetcher.isLookingUp())
        return {active, Progress::Wait::None, Text::tr("looking up names")};
    if (wait == Progress::Wait::PoolFull && m_hasReducedConcurrency)
        return {active, wait, Text::tr("at this computer's limits")};
    return {active, wait};
}

} // namespace batchfetch
