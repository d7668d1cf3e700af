#pragma once

#include "fetch/dns_prefetcher.h"
#include "fetch/http/transfer.h"
#include "fetch/mailbox.h"
#include "fetch/memory_watch.h"
#include "fetch/retrier.h"
#include "fetch/retry_coordinator.h"

#include <QElapsedTimer>
#include <QTimer>

#include <map>

namespace batchfetch {

/// A validated batch, as the caller's thread hands it to the pool's.
struct SubmittedBatch {
    UrlSource urls;
    RequestPlan plan;
    Scheduler scheduler;
    /// The most that it could use.
    ResourceBudget::Demand demand;
    /// Else it is some rows of one.
    bool isWholeList = true;
    QElapsedTimer clock;
    std::shared_ptr<Mailbox> mailbox;
    /// May be null.
    std::shared_ptr<Inspector> inspector;
    /// May be null too. See BatchExtras.
    std::function<Provenance(qsizetype)> provenanceOf;
};

/// One batch on the pool's thread: it starts its rows' attempts, takes their results, and keeps its deadline.
class ScheduledBatch : public QObject {
    Q_OBJECT

public:
    /// All but `batch` must outlive it.
    ScheduledBatch(SubmittedBatch batch, WorkQueue &disk, QList<WorkQueue *> pages, LookupThreads &lookups,
                   const Machine &machine);

    [[nodiscard]] const Mailbox *mailbox() const { return m_batch.mailbox.get(); }
    [[nodiscard]] const FetchOptions &options() const { return m_batch.plan.options(); }
    [[nodiscard]] const Scheduler &scheduler() const { return m_batch.scheduler; }
    [[nodiscard]] const ResourceBudget::Demand &demand() const { return m_batch.demand; }

    struct Turn {
        int row;
        WebUrl url;
    };
    bool wantsLane();
    /// Requires wantsLane(). Nothing if the row turns out to need a lookup or a wait, or is given up. Else
    /// the turn must be given to startAttempt().
    std::optional<Turn> takeTurn(int laneHost);
    void startAttempt(Turn turn, Lane &lane);
    /// Says so once, if the batch could have used more.
    void noteNarrowed(int lanes, const QString &shortage);
    /// Tells the caller how things stand, after a round of starts. Returns false once the batch is over.
    bool publish();
    /// Aborts what is in flight before it returns. The batch is over once those rows have closed their files.
    void stop(Outcome outcome);

Q_SIGNALS:
    /// Before laneFreed(): its request found no descriptor or thread.
    void ranOutOfRoom();
    void laneFreed(batchfetch::Lane *lane);
    /// It may want a lane now, or be over.
    void changed();

private:
    struct Probe {
        /// It may be sent only what a redirect from this row's URL could be.
        int afterRow = 0;
        WebUrl url;
    };

    /// Null for a row of the list.
    [[nodiscard]] const Probe *probeAt(int row) const;
    [[nodiscard]] WebUrl urlOf(int row) const;
    void queueProbesAfter(const FetchResult &result);
    [[nodiscard]] Scheduler::Time now() const { return Scheduler::Time(m_batch.clock.elapsed()); }
    bool mayStartRows();
    QString nameToLookUp(const WebUrl &url);
    void onAttemptEnded(FetchResult result, Lane *lane);
    void close();
    [[nodiscard]] Mailbox::Activity activity() const;

    SubmittedBatch m_batch;
    std::vector<Probe> m_probes; // their rows come after the list's
    DnsCache m_names;
    RouteCheck m_routes;
    Transfer::Shared m_shared;
    QList<WorkQueue *> m_pages;
    DnsPrefetcher m_prefetcher;
    Pacer m_pacer;
    Retrier m_retrier;
    RetryCoordinator m_retryCoordinator;
    QTimer m_deadline;
    QTimer m_wake;
    std::map<int, Transfer *> m_transfers; // children, by row
    MemoryWatch m_memory;
    std::optional<Outcome> m_stoppedWith;
    bool m_wasNarrowed = false;
};

} // namespace batchfetch
