#include "pool/dispatcher.h"

#include "support/logging.h"

#include <algorithm>

namespace batchfetch {

void Dispatcher::add(SubmittedBatch submitted)
{
    auto *batch = new ScheduledBatch(std::move(submitted), *m_disk);
    batch->setParent(this);
    if (!batch->options().bodyDirectory.isEmpty())
        m_spare.reserveFiles();
    connect(batch, &ScheduledBatch::laneFreed, this, [this](Lane *lane) {
        Q_ASSERT(std::find(m_idle.begin(), m_idle.end(), lane) == m_idle.end());
        m_idle.push_back(lane);
    });
    connect(batch, &ScheduledBatch::changed, this, &Dispatcher::dispatch);
    m_batches.push_back({++m_ticks, batch, 0});
    dispatch();
}

void Dispatcher::cancel(const Mailbox *mailbox)
{
    const auto found = std::find_if(m_batches.begin(), m_batches.end(),
                                    [&](const OpenBatch &open) { return open.batch->mailbox() == mailbox; });
    if (found != m_batches.end())
        found->batch->stop(Outcome::Cancelled);
}

void Dispatcher::dispatch()
{
    Q_ASSERT(thread() == QThread::currentThread());
    while (OpenBatch *open = neediest()) {
        if (m_idle.empty() && std::ssize(m_lanes) == m_capacity)
            break;
        const HostOfBatch last = m_idle.empty() ? HostOfBatch() : m_lastHost.value(m_idle.back());
        const int row = open->batch->takeRow(last.batch == open->id ? last.host : HostIndex::none);
        open->lastServed = ++m_ticks;
        open->batch->startAttempt(row, claimLane({open->id, open->batch->scheduler().hostOf(row)}));
    }
    std::erase_if(m_batches, [](const OpenBatch &open) {
        const bool over = !open.batch->publish();
        if (over)
            open.batch->deleteLater();
        return over;
    });
}

/// The batch with the fewest requests in flight. Equals take turns.
Dispatcher::OpenBatch *Dispatcher::neediest()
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
        m_idle.push_back(m_lanes.emplace_back(std::make_unique<Lane>(m_spare)).get());
        qCDebug(poolLog) << "lane" << m_lanes.size() << "of" << m_capacity << "is made";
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
