#include "fetch/dispatcher.h"

#include "base/logging.h"

#include <algorithm>

namespace batchfetch {

Dispatcher::Dispatcher(int capacity, std::shared_ptr<const Machine> machine)
    : m_capacity(capacity), m_machine(std::move(machine)), m_budget(*m_machine),
      m_diskQueue(new WorkQueue(QStringLiteral("BatchFetch disk"), this)),
      m_lookups(new LookupThreads(m_machine, this)), m_budgetTimer(new QTimer(this))
{
    // There are two because one thread parses about 20 MB a second, and 32 lanes can deliver more.
    for (int queue = 0; queue < 2; ++queue)
        m_pageQueues.append(new WorkQueue(QStringLiteral("BatchFetch pages"), this));
    connect(m_lookups, &LookupThreads::threadFreed, this, &Dispatcher::dispatch);
    connect(m_lookups, &LookupThreads::crowded, this, &Dispatcher::allowMoreLookups, Qt::QueuedConnection);
    m_budgetTimer->setSingleShot(true);
    m_budgetTimer->callOnTimeout(this, [this] {
        updateBudget();
        dispatch();
    });
}

Dispatcher::~Dispatcher()
{
    // The batches refer to members, so they must be destroyed first.
    qDeleteAll(findChildren<ScheduledBatch *>(Qt::FindDirectChildrenOnly));
}

void Dispatcher::add(SubmittedBatch submitted)
{
    auto *batch =
        new ScheduledBatch(std::move(submitted), *m_diskQueue, m_pageQueues, *m_lookups, *m_machine);
    batch->setParent(this);
    connect(batch, &ScheduledBatch::ranOutOfResources, this, &Dispatcher::reduceLanes);
    connect(batch, &ScheduledBatch::laneFreed, this, [this](Lane *lane) {
        Q_ASSERT(std::ranges::find(m_idle, lane) == m_idle.end());
        m_idle.push_back(lane);
        if (std::ssize(m_lanes) > m_budget.lanes())
            applyBudget();
    });
    connect(batch, &ScheduledBatch::changed, this, &Dispatcher::dispatch);
    m_batches.push_back({++m_sequenceNumber, batch, 0});
    updateBudget();
    dispatch();
}

ScheduledBatch *Dispatcher::batchOf(const Mailbox *mailbox) const
{
    const auto found = std::ranges::find_if(
        m_batches, [&](const OpenBatch &open) { return open.batch->mailbox() == mailbox; });
    return found == m_batches.end() ? nullptr : found->batch;
}

void Dispatcher::dispatch()
{
    Q_ASSERT(thread() == QThread::currentThread());
    while (OpenBatch *open = nextBatchToServe()) {
        if (busyLanes() >= m_budget.lanes())
            break;
        const HostOfBatch last = m_idle.empty() ? HostOfBatch() : m_lastHost.value(m_idle.back());
        if (auto next = open->batch->takeNext(last.batch == open->id ? last.host : HostIndex::none)) {
            open->lastServed = ++m_sequenceNumber;
            Lane &lane = claimLane({open->id, open->batch->scheduler().hostOf(next->row)});
            open->batch->startAttempt(*next, lane);
        }
    }
    std::erase_if(m_batches, [](const OpenBatch &open) {
        if (!open.batch->isOver()) {
            open.batch->reportProgress();
            return false;
        }
        open.batch->close();
        open.batch->deleteLater();
        return true;
    });
}

void Dispatcher::updateBudget()
{
    ResourceBudget::Demand all;
    for (const OpenBatch &open : m_batches) {
        const ResourceBudget::Demand &demand = open.batch->demand();
        all.lanes += std::min(demand.lanes, m_capacity - all.lanes);
        all.lookups = std::min(all.lookups + demand.lookups, ResourceBudget::maxLookups);
        all.savesBodies = all.savesBodies || demand.savesBodies;
    }
    // The lanes of earlier batches are kept so that their connections can be reused.
    all.lanes = std::max(all.lanes, static_cast<int>(m_lanes.size()));
    all.lookups = std::max(all.lookups, m_minLookups);
    m_budget.plan(all, m_lookups->running());
    applyBudget();
}

/// Redirects lead to host names that were not known when the budget was planned.
void Dispatcher::allowMoreLookups()
{
    const int wanted = std::min(2 * m_lookups->running(), ResourceBudget::maxLookups);
    if (wanted > std::max(m_minLookups, m_budget.lookups())) {
        m_minLookups = wanted;
        updateBudget();
    }
}

void Dispatcher::reduceLanes()
{
    constexpr std::chrono::seconds untilNextTry{5};
    m_budget.narrowTo(busyLanes() * 3 / 4);
    applyBudget();
    m_budgetTimer->start(untilNextTry);
}

void Dispatcher::applyBudget()
{
    m_lookups->setLimit(m_budget.lookups());
    if (m_budget.shortage().isEmpty())
        return;
    for (const OpenBatch &open : m_batches)
        open.batch->noteReducedConcurrency(m_budget.lanes(), m_budget.shortage());
    // This is queued because a signal of a lane's reply may be on the stack.
    QMetaObject::invokeMethod(this, &Dispatcher::dropSurplusLanes, Qt::QueuedConnection);
}

void Dispatcher::dropSurplusLanes()
{
    while (!m_idle.empty() && std::ssize(m_lanes) > m_budget.lanes()) {
        const Lane *lane = m_idle.front();
        m_idle.erase(m_idle.begin());
        m_lastHost.remove(lane);
        std::erase_if(m_lanes, [&](const auto &owned) { return owned.get() == lane; });
    }
}

/// Returns the batch with the fewest requests in flight. Ties go to the one that has waited longest.
Dispatcher::OpenBatch *Dispatcher::nextBatchToServe()
{
    const auto rank = [](const OpenBatch &open) {
        return std::pair(open.batch->scheduler().active(), open.lastServed);
    };
    OpenBatch *best = nullptr;
    for (OpenBatch &open : m_batches) {
        if (open.batch->wantsLane() && (!best || rank(open) < rank(*best)))
            best = &open;
    }
    return best;
}

Lane &Dispatcher::claimLane(HostOfBatch destination)
{
    if (m_idle.empty()) {
        Q_ASSERT(std::ssize(m_lanes) < m_capacity);
        m_idle.push_back(m_lanes.emplace_back(std::make_unique<Lane>(m_budget)).get());
        qCDebug(poolLog) << "lane" << m_lanes.size() << "of" << m_capacity << "is created";
    }
    const auto connected = std::find_if(m_idle.rbegin(), m_idle.rend(), [&](const Lane *lane) {
        return m_lastHost.value(lane) == destination;
    });
    const auto chosen = std::prev(connected == m_idle.rend() ? m_idle.end() : connected.base());
    Lane *lane = *chosen;
    m_idle.erase(chosen);
    m_lastHost.insert(lane, destination);
    return *lane;
}

} // namespace batchfetch
