#pragma once

#include "fetch/mailbox.h"
#include "fetch/request_plan.h"
#include "fetch/scheduler.h"
#include "fetch/transfer.h"

#include <QElapsedTimer>
#include <QTimer>

#include <map>

namespace batchfetch {

/// A validated batch, as the caller's thread hands it to the pool's.
struct BatchOrder {
    QStringList urls;
    RequestPlan plan;
    Scheduler scheduler;
    QElapsedTimer clock;
    std::shared_ptr<Mailbox> mailbox;
};

/// One batch on the pool's thread: its queue, its retries and the timer of its deadline.
class BatchRun : public QObject {
    Q_OBJECT

public:
    explicit BatchRun(BatchOrder order);

    [[nodiscard]] const Mailbox *mailbox() const { return m_order.mailbox.get(); }
    [[nodiscard]] const FetchOptions &options() const { return m_order.plan.options(); }
    [[nodiscard]] const Scheduler &scheduler() const { return m_order.scheduler; }

    bool wantsLane();
    /// Requires wantsLane(). The row must then be given to startAttempt().
    int takeRow(int laneHost) { return m_order.scheduler.start(laneHost); }
    void startAttempt(int row, Lane &lane);
    /// Tells the caller how things stand, after a round of starts. Returns false once the batch is over.
    bool publish();
    /// Aborts what is in flight before it returns.
    void stop(Outcome outcome);

Q_SIGNALS:
    void laneFreed(batchfetch::Lane *lane);
    /// It may want a lane now, or be over.
    void changed();

private:
    [[nodiscard]] Scheduler::Time now() const { return Scheduler::Time(m_order.clock.elapsed()); }
    void onAttemptEnded(FetchResult result, Lane *lane);
    bool scheduleRetry(FetchResult &result);

    BatchOrder m_order;
    QTimer m_deadline;
    QTimer m_wake;
    std::map<int, Transfer *> m_transfers; // children, by row
    std::map<int, FetchResult> m_awaitingRetry;
    std::optional<Outcome> m_stoppedWith;
};

} // namespace batchfetch
