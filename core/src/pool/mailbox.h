#pragma once

#include <batchfetch/batch_fetcher.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <variant>

namespace batchfetch {

struct AttemptStarted {
    qsizetype index;
    std::chrono::milliseconds at;
};

struct RetryScheduled {
    qsizetype index;
};

using RowEvent = std::variant<AttemptStarted, RetryScheduled, FetchResult>;

/// All that passes between a batch's caller and the pool's thread. Safe in both.
class Mailbox {
public:
    struct State {
        int active = 0;
        Progress::Wait wait = Progress::Wait::None;
        /// Set once nothing is in flight for good: the outcome of any row that has had no result.
        std::optional<Outcome> closedWith;
    };

    /// `notify` is called in the pool's thread at the first news after each arm(), and on closing.
    explicit Mailbox(std::function<void()> notify) : m_notify(std::move(notify)) {}

    void post(RowEvent event);
    void setActivity(int active, Progress::Wait wait);
    void close(Outcome leftovers);
    [[nodiscard]] bool isCancelled() const { return m_cancelled; }
    [[nodiscard]] bool isPaused() const { return m_paused; }

    /// Moves the events into `events`, which must be empty.
    State take(std::deque<RowEvent> &events);
    /// Asks to be notified. Returns false instead if there is news already.
    bool arm();
    bool waitUntilClosed(std::chrono::milliseconds most);
    void cancel() { m_cancelled = true; }
    void setPaused(bool paused) { m_paused = paused; }

private:
    void announce();

    const std::function<void()> m_notify;
    std::mutex m_mutex;
    std::condition_variable m_closed;
    std::deque<RowEvent> m_events;
    State m_state;
    bool m_hasNews = false;
    bool m_armed = false;
    std::atomic<bool> m_cancelled = false;
    std::atomic<bool> m_paused = false;
};

} // namespace batchfetch
