#pragma once

#include "fetch/http/failure.h"
#include "fetch/http/inspector.h"
#include "fetch/http/request_plan.h"
#include "fetch/visitor.h"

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

/// The result of a FollowUp. Its index is that of the row that asked for it.
struct FollowUpFinished {
    InspectedResult result;
};

struct VisitFinished {
    VisitResult result;
};

using BatchEvent =
    std::variant<AttemptStarted, RetryScheduled, InspectedResult, FollowUpFinished, VisitFinished, Notice>;

/// A request that the caller adds to a running batch. See BatchSpec::isOpen.
struct AddedRequest {
    /// The row's index, which must be past the batch's own URLs. For a follow-up, it must be one of those.
    qsizetype index = 0;
    QString url;
    Provenance provenance{};
    /// If this is set, the request is a FollowUp for the row.
    std::shared_ptr<Inspector> followUpInspector{};
};

/// Carries events from the pool's thread to a batch's caller, and cancel and pause the other way. It is
/// thread-safe.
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
        /// This is set when the batch is over. Every row that has had no result gets this ending.
        std::optional<Ending> closedWith;
    };

    /// `notify` is called on the pool's thread for the first change after each arm(), and on close().
    explicit Mailbox(std::function<void()> notify) : m_notify(std::move(notify)) {}

    void post(BatchEvent event);
    void setActivity(const Activity &activity);
    void close(const Ending &ofUnfinishedRows);
    [[nodiscard]] bool isCancelled() const { return m_cancelled; }
    [[nodiscard]] bool isPaused() const { return m_paused; }

    /// Moves the events into `events`, which must be empty.
    State take(std::deque<BatchEvent> &events);
    /// Asks for a notification of the next change. Returns false instead if a change is waiting for take().
    bool arm();
    bool waitUntilClosed(std::chrono::milliseconds timeout);
    void cancel() { m_cancelled = true; }
    void setPaused(bool paused) { m_paused = paused; }

private:
    void noteChange();

    const std::function<void()> m_notify;
    std::mutex m_mutex;
    std::condition_variable m_closed;
    std::deque<BatchEvent> m_events;
    State m_state;
    bool m_hasChanges = false;
    bool m_armed = false;
    std::atomic<bool> m_cancelled = false;
    std::atomic<bool> m_paused = false;
};

} // namespace batchfetch
