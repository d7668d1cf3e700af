#include "fetch/http/attempt_clock.h"

namespace batchfetch {

AttemptClock::AttemptClock(std::chrono::milliseconds limit, std::function<void()> onTimeUp) : m_limit(limit)
{
    m_deadline.setSingleShot(true);
    m_deadline.setTimerType(Qt::PreciseTimer);
    m_deadline.callOnTimeout(std::move(onTimeUp));
    m_clock.start();
    startDeadline();
}

std::chrono::milliseconds AttemptClock::elapsed() const
{
    return std::chrono::floor<std::chrono::milliseconds>(m_pausedAt.value_or(now()) - m_paused);
}

void AttemptClock::pause()
{
    holdDeadline();
    if (!m_pausedAt)
        m_pausedAt = now();
}

void AttemptClock::resume()
{
    if (const auto since = std::exchange(m_pausedAt, std::nullopt))
        m_paused += now() - *since;
    if (!m_deadline.isActive())
        startDeadline();
}

void AttemptClock::extendDeadline(std::chrono::milliseconds time)
{
    m_limit += time;
    startDeadline();
}

std::chrono::nanoseconds AttemptClock::now() const
{
    return std::chrono::nanoseconds(m_clock.nsecsElapsed());
}

void AttemptClock::startDeadline()
{
    // The transfer timeout starts a moment later than this clock, and is what should end a silent server.
    constexpr std::chrono::milliseconds grace{10};
    m_deadline.start(std::max(std::chrono::milliseconds::zero(), timeLeft() + grace));
}

} // namespace batchfetch
