#include "fetch/http/timeouts.h"

namespace batchfetch {

AttemptClock::AttemptClock(std::chrono::milliseconds limit, std::function<void()> onTimeout)
    : m_limit(limit), m_deadline(std::move(onTimeout), {}, Qt::PreciseTimer)
{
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

void AttemptClock::startDeadline()
{
    // The transfer timeout starts a moment after this clock, but should fire first for a silent server.
    constexpr std::chrono::milliseconds grace{10};
    m_deadline.start(std::max(std::chrono::milliseconds::zero(), timeLeft() + grace));
}

void TransferTimeout::follow(const QNetworkReply &reply)
{
    m_sinceRequest.start();
    // Qt has no call to pause the timeout, but its timer is a child of the reply.
    m_timer = reply.findChild<QTimer *>(QString(), Qt::FindDirectChildrenOnly);
    if (m_timer)
        m_timer->setTimerType(Qt::PreciseTimer);
}

void TransferTimeout::hold()
{
    // Stopping the timer is not enough, since Qt restarts it when data arrives.
    if (m_timer)
        m_timer->blockSignals(true);
}

void TransferTimeout::release()
{
    if (m_timer && m_timer->blockSignals(false))
        m_timer->start();
}

bool TransferTimeout::hasEnded(const QNetworkReply &reply) const
{
    // Qt 6.4 reports a cancellation. Later versions report a timeout, as they do for their connect timeout.
    return reply.error() == QNetworkReply::OperationCanceledError ||
           (reply.error() == QNetworkReply::TimeoutError &&
            m_sinceRequest.elapsed() >= reply.request().transferTimeout());
}

} // namespace batchfetch
