#include "fetch/mailbox.h"

namespace batchfetch {

void Mailbox::post(BatchEvent event)
{
    const std::lock_guard lock(m_mutex);
    Q_ASSERT(!m_state.closedWith);
    m_events.push_back(std::move(event));
    noteChange();
}

void Mailbox::setActivity(const Activity &activity)
{
    const std::lock_guard lock(m_mutex);
    if (std::exchange(m_state.activity, activity) != activity)
        noteChange();
}

void Mailbox::close(const Ending &ofUnfinishedRows)
{
    const std::lock_guard lock(m_mutex);
    m_state = {{}, ofUnfinishedRows};
    m_armed = true;
    noteChange();
    m_closed.notify_all();
}

Mailbox::State Mailbox::take(std::deque<BatchEvent> &events)
{
    const std::lock_guard lock(m_mutex);
    Q_ASSERT(events.empty());
    m_events.swap(events);
    m_hasChanges = false;
    return m_state;
}

bool Mailbox::arm()
{
    const std::lock_guard lock(m_mutex);
    m_armed = !m_hasChanges;
    return m_armed;
}

bool Mailbox::waitUntilClosed(std::chrono::milliseconds timeout)
{
    std::unique_lock lock(m_mutex);
    return m_closed.wait_for(lock, timeout, [this] { return m_state.closedWith.has_value(); });
}

// This runs under the lock, so that a caller who has seen the mailbox closed is never notified again.
void Mailbox::noteChange()
{
    m_hasChanges = true;
    if (std::exchange(m_armed, false) && m_notify)
        m_notify();
}

} // namespace batchfetch
