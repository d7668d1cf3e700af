#pragma once

#include "fetch/batch_spec.h"
#include "fetch/mailbox.h"
#include "fetch/pool_thread.h"

#include <deque>
#include <vector>

namespace batchfetch {

/// The caller's side of one batch. It validates the batch, submits it to a pool, and yields exactly one
/// result for each row. Rows that never ran get their result here, one at a time, so that stopping a million
/// of them costs the pool nothing and takes no memory.
class BatchHandle {
public:
    /// Makes a private pool if `pool` is null. Mailbox describes `notify`.
    BatchHandle(std::shared_ptr<PoolThread> pool, std::function<void()> notify);
    /// Cancels the batch, and waits until nothing is in flight.
    ~BatchHandle();
    Q_DISABLE_COPY_MOVE(BatchHandle)

    /// May be called only once.
    std::optional<Refusal> start(BatchSpec spec);
    /// A call before start() keeps any request from being sent, and must be repeated after start().
    void cancel();
    /// Requires start().
    void setPaused(bool paused);
    [[nodiscard]] bool isPaused() const { return m_mailbox->isPaused(); }

    /// Takes the events that the pool has sent since the last call.
    void collect();
    /// Returns the next collected event, if any is left.
    std::optional<BatchEvent> next();

    [[nodiscard]] bool isFinished() const
    {
        return m_state.closedWith && m_done == m_total && m_events.empty();
    }
    [[nodiscard]] Progress progress() const
    {
        return {m_total, m_done, m_state.activity.active, m_state.activity.wait};
    }
    [[nodiscard]] QString waitingFor() const { return m_state.activity.waitingFor; }
    Mailbox &mailbox() { return *m_mailbox; }

private:
    [[nodiscard]] std::optional<Refusal> checkPreconditions(const BatchSpec &spec) const;
    [[nodiscard]] InspectedResult withoutAttempt(qsizetype index) const;

    std::shared_ptr<PoolThread> m_pool;
    std::shared_ptr<Mailbox> m_mailbox;
    bool m_submitted = false;
    UrlSource m_urls;
    std::deque<BatchEvent> m_events;
    Mailbox::State m_state;
    std::vector<bool> m_awaitsResult;
    std::deque<qsizetype> m_invalidRows;
    qsizetype m_nextUnfinished = 0;
    qsizetype m_total = 0;
    qsizetype m_done = 0;
};

/// The result of a row that was never sent, either because its URL is invalid or because of `stop`.
FetchResult resultWithoutAttempt(qsizetype index, const QString &typed, const Ending &stop);

void sortByIndex(QList<FetchResult> &results);

} // namespace batchfetch
