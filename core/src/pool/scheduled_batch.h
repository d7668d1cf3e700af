#pragma once

#include "http/request_plan.h"
#include "http/transfer.h"
#include "pool/mailbox.h"
#include "pool/scheduler.h"

#include <QElapsedTimer>
#include <QTimer>

#include <map>

namespace batchfetch {

/// A validated batch, as the caller's thread hands it to the pool's.
struct SubmittedBatch {
    QStringList urls;
    RequestPlan plan;
    Scheduler scheduler;
    QElapsedTimer clock;
    std::shared_ptr<Mailbox> mailbox;
};

/// One batch on the pool's thread: its queue, its retries and the timer of its deadline.
class ScheduledBatch : public QObject {
    Q_OBJECT

public:
    ScheduledBatch(SubmittedBatch batch, DiskQueue &disk);

    [[nodiscard]] const Mailbox *mailbox() const { return m_batch.mailbox.get(); }
    [[nodiscard]] const FetchOptions &options() const { return m_batch.plan.options(); }
    [[nodiscard]] const Scheduler &scheduler() const { return m_batch.scheduler; }

    bool wantsLane();
    /// Requires wantsLane(). The row must then be given to startAttempt().
    int takeRow(int laneHost) { return m_batch.scheduler.start(laneHost); }
    void startAttempt(int row, Lane &lane);
    /// Tells the caller how things stand, after a round of starts. Returns false once the batch is over.
    bool publish();
    /// Aborts what is in flight before it returns. The batch is over once those rows have closed their files.
    void stop(Outcome outcome);

Q_SIGNALS:
    void laneFreed(batchfetch::Lane *lane);
    /// It may want a lane now, or be over.
    void changed();

private:
    [[nodiscard]] Scheduler::Time now() const { return Scheduler::Time(m_batch.clock.elapsed()); }
    void onAttemptEnded(FetchResult result, Lane *lane);
    bool scheduleRetry(FetchResult &result);

    SubmittedBatch m_batch;
    DiskQueue &m_disk;
    QTimer m_deadline;
    QTimer m_wake;
    std::map<int, Transfer *> m_transfers; // children, by row
    std::map<int, FetchResult> m_awaitingRetry;
    std::optional<Outcome> m_stoppedWith;
};

} // namespace batchfetch
