#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include <functional>
#include <optional>

namespace batchfetch {

/// An attempt's length and its deadline. Neither counts the time for which we keep the attempt waiting to
/// read its page, which is no fault of the server's.
class AttemptClock {
public:
    /// It runs from here on.
    AttemptClock(std::chrono::milliseconds limit, std::function<void()> onTimeUp);

    [[nodiscard]] std::chrono::milliseconds elapsed() const;
    [[nodiscard]] std::chrono::milliseconds timeLeft() const { return m_limit - elapsed(); }
    /// Stops the time and the deadline, until resume().
    void pause();
    /// Stops only the deadline from coming, until resume().
    void holdDeadline() { m_deadline.stop(); }
    void resume();
    void extendDeadline(std::chrono::milliseconds time);

private:
    [[nodiscard]] std::chrono::nanoseconds now() const;
    void startDeadline();

    std::chrono::milliseconds m_limit;
    QElapsedTimer m_clock;
    QTimer m_deadline;
    std::optional<std::chrono::nanoseconds> m_pausedAt;
    std::chrono::nanoseconds m_paused{0};
};

} // namespace batchfetch
