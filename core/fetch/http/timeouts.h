#pragma once

#include "base/single_shot_timer.h"

#include <QElapsedTimer>
#include <QNetworkReply>
#include <QPointer>

#include <functional>
#include <optional>

namespace batchfetch {

/// Measures an attempt's duration and enforces its deadline. It starts when it is constructed. It is paused
/// while the attempt waits for our page parser, since that delay is not the server's fault.
class AttemptClock {
public:
    AttemptClock(std::chrono::milliseconds limit, std::function<void()> onTimeout);

    [[nodiscard]] std::chrono::milliseconds elapsed() const;
    [[nodiscard]] std::chrono::milliseconds timeLeft() const { return m_limit - elapsed(); }
    /// Stops both the clock and the deadline until resume().
    void pause();
    /// Suspends the deadline until resume(), while the clock keeps running.
    void holdDeadline() { m_deadline.stop(); }
    void resume();
    void extendDeadline(std::chrono::milliseconds time);

private:
    [[nodiscard]] std::chrono::nanoseconds now() const
    {
        return std::chrono::nanoseconds(m_clock.nsecsElapsed());
    }
    void startDeadline();

    std::chrono::milliseconds m_limit;
    QElapsedTimer m_clock;
    SingleShotTimer m_deadline;
    std::optional<std::chrono::nanoseconds> m_pausedAt;
    std::chrono::nanoseconds m_paused{0};
};

/// Controls a reply's QNetworkRequest::transferTimeout(), which aborts the request when the server is silent.
/// It can be held, because Qt keeps it running even when the silence is caused by our not reading.
class TransferTimeout {
public:
    /// Call this as soon as the request has been made.
    void follow(const QNetworkReply &reply);
    void hold();
    /// Restarts the timeout from the beginning if it was held.
    void release();
    /// Whether this timeout ended the reply. Our own aborts never get here, because we disconnect first.
    [[nodiscard]] bool hasEnded(const QNetworkReply &reply) const;

private:
    QPointer<QTimer> m_timer;
    QElapsedTimer m_sinceRequest;
};

} // namespace batchfetch
