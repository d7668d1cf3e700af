#include "fetch/visit_queue.h"

#include "base/text.h"

namespace batchfetch {

VisitQueue::VisitQueue(Batch batch, VisitorFactory makeVisitor)
    : m_batch(batch), m_makeVisitor(std::move(makeVisitor))
{
}

void VisitQueue::add(const Visit &visit)
{
    if (!m_visitor)
        m_visitor = m_makeVisitor();
    m_waiting.emplace(static_cast<int>(visit.index), Queued{visit});
}

bool VisitQueue::isFull() const
{
    constexpr std::size_t maxWaiting = 256;
    return m_waiting.size() >= maxWaiting;
}

/// The earliest row of a host with the fewest visits goes first, so that one slow site cannot take every tab.
std::optional<int> VisitQueue::next() const
{
    if (m_waiting.empty() || running() >= m_visitor->capacity())
        return std::nullopt;
    const Scheduler &scheduler = m_batch.scheduler;
    std::optional<int> best;
    std::ptrdiff_t fewest = running() + 1;
    for (auto each = m_waiting.begin(); each != m_waiting.end() && fewest > 0; ++each) {
        const int host = scheduler.hostOf(each->first);
        const auto visits = std::ranges::count_if(
            m_running, [&](const auto &other) { return scheduler.hostOf(other.first) == host; });
        if (visits < fewest && scheduler.hasRoomAt(host)) {
            best = each->first;
            fewest = visits;
        }
    }
    return best;
}

void VisitQueue::start(int row, Lane &lane, const Transfer::Shared &shared)
{
    Queued &queued = m_running.insert(m_waiting.extract(row)).position->second;
    ++queued.attempts;
    queued.startedAt = now();
    queued.lane = &lane;
    queued.hasRequested = false;
    m_batch.scheduler.startOutOfTurn(row, m_batch.pacer.paces(row));
    // Both are queued, since they may end the batch, which destroys the visitor.
    const auto later = [this](const auto &act) {
        QMetaObject::invokeMethod(this, act, Qt::QueuedConnection);
    };
    const auto onRequested = [this, row] {
        noteRequest(row);
        Q_EMIT changed();
    };
    m_visitor->start(
        queued.visit, shared,
        {.requested = [=] { later(onRequested); },
         .done = [=, this](const VisitResult &result) { later([=, this] { onEnded(row, result); }); }});
}

/// A browser may take a second to send its request, and the gap to the host's next one counts from there.
void VisitQueue::noteRequest(int row)
{
    const auto found = m_running.find(row);
    if (found == m_running.end() || std::exchange(found->second.hasRequested, true))
        return;
    m_batch.scheduler.advanceTo(now());
    m_batch.scheduler.noteLateRequest(row);
    m_batch.pacer.noteStart(row, now());
}

void VisitQueue::stop()
{
    m_visitor.reset();
    m_waiting.clear();
    for (const auto &[row, queued] : std::exchange(m_running, {})) {
        m_batch.scheduler.finish(row, true);
        Q_EMIT laneFreed(queued.lane);
    }
}

void VisitQueue::onEnded(int row, VisitResult result)
{
    noteRequest(row);
    auto node = m_running.extract(row);
    if (!node)
        return;
    const Queued &queued = node.mapped();
    result.index = row;
    result.attempts = queued.attempts;
    result.startedAt = queued.startedAt;
    m_batch.scheduler.finish(row, result.outcome != Outcome::Timeout);
    Q_EMIT laneFreed(queued.lane);
    const bool isRepeated = isToBeRepeated(result);
    if (isRepeated)
        m_waiting.insert(std::move(node));
    Q_EMIT ended(result, !isRepeated);
}

bool VisitQueue::isToBeRepeated(VisitResult &result)
{
    if (!m_batch.options.patient || result.outcome != Outcome::Response)
        return false;
    if (!asksToSlowDown(result)) {
        m_batch.pacer.noteAccepted(result);
        return false;
    }
    const auto whyNot = m_batch.pacer.noteRefusal(result, now(), false);
    appendSentence(result.message, whyNot.value_or(QString()));
    return !whyNot;
}

} // namespace batchfetch
