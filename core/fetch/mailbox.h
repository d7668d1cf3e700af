#pragma once

#include "fetch/http/failure.h"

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

struct Notice {
    QString sentence;
};

using BatchEvent = std::variant<AttemptStarted, RetryScheduled, FetchResult, Notice>;

/// All that passes between a batch's caller and the pool's thread. Safe in both.
class Mailbox {
public:
    struct Activity {
        int active = 0;
        Progress::Wait wait = Progress::Wait::None;
        QString waitingFor{};

        friend bool operator==(const Activity &, const Activity &) = default;
    };
    struct State {
        Activity activity;
        /// Set once nothing is in flight for good: the ending of any row that has had no result.
        std::optional<Ending> closedWith;
    };

    /// `notify` is called in the pool's thread at the first news after each arm(), and on closing.
    explicit Mailbox(std::function<void()> notify) : m_notify(std::move(notify)) {}

    void post(BatchEvent event);
    void setActivity(const Activity &activity);
    void close(const Ending &leftovers);
    [[nodiscard]] bool isCancelled() const { return m_cancelled; }
    [[nodiscard]] bool isPaused() const { return m_paused; }

    /// Moves the events into `events`, which must be empty.
    State take(std::deque<BatchEvent> &events);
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
    std::deque<BatchEvent> m_events;
    State m_state;
    bool m_hasNews = false;
    bool m_armed = false;
    std::atomic<bool> m_cancelled = false;
    std::atomic<bool> m_paused = false;
};

} // namespace batchfetch
