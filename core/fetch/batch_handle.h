#pragma once

#include "fetch/batch_extras.h"
#include "fetch/mailbox.h"
#include "fetch/pool_thread.h"

#include <vector>

namespace batchfetch {

/// The caller's side of one batch, under both BatchFetcher and fetchAll: validates it, hands it to a pool,
/// and yields exactly one result for each row. Rows that never ran get theirs here, one at a time, so that
/// stopping a million of them costs the pool nothing and takes no memory.
class BatchHandle {
public:
    /// With no pool it makes a private one. See Mailbox for `notify`.
    BatchHandle(std::shared_ptr<PoolThread> pool, std::function<void()> notify);
    /// Cancels, and waits until nothing is in flight.
    ~BatchHandle();
    Q_DISABLE_COPY_MOVE(BatchHandle)

    /// Called once. Fetches only `indexes` if they are given. After a refusal the batch is of no use.
    std::optional<Refusal> start(const UrlSource &urls, const FetchOptions &options,
                                 const QList<qsizetype> *indexes = nullptr, BatchExtras extras = {});
    /// Before start(), it keeps any request from being sent; call it again afterwards.
    void cancel();
    /// After start().
    void setPaused(bool paused);
    [[nodiscard]] bool isPaused() const { return m_mailbox->isPaused(); }

    /// Takes in what the pool has sent since the last call.
    void collect();
    /// The next of the collected events, if any is left.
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
    [[nodiscard]] std::optional<Refusal> checkSetting(qsizetype urlCount,
                                                      const QList<qsizetype> *indexes) const;
    [[nodiscard]] FetchResult withoutAttempt(qsizetype index) const;

    std::shared_ptr<PoolThread> m_pool;
    std::shared_ptr<Mailbox> m_mailbox;
    bool m_submitted = false;
    UrlSource m_urls;
    std::deque<BatchEvent> m_events;
    Mailbox::State m_state;
    std::vector<bool> m_owed;       // rows that have had no result yet
    std::deque<qsizetype> m_unsent; // invalid or skipped
    qsizetype m_nextLeftover = 0;
    qsizetype m_total = 0;
    qsizetype m_done = 0;
};

/// The result of a row that was never sent: as an invalid URL, or else because of `stop`.
FetchResult resultWithoutAttempt(qsizetype index, const QString &typed, const Ending &stop);

void sortByIndex(QList<FetchResult> &results);

} // namespace batchfetch
