#pragma once

#include "base/single_shot_timer.h"
#include "fetch/dns_prefetcher.h"
#include "fetch/http/transfer.h"
#include "fetch/mailbox.h"
#include "fetch/memory_watch.h"
#include "fetch/retrier.h"
#include "fetch/retry_coordinator.h"
#include "fetch/visit_queue.h"

#include <QElapsedTimer>

#include <map>

namespace batchfetch {

/// A validated batch, which the caller's thread passes to the pool's thread.
struct SubmittedBatch {
    UrlSource urls;
    RequestPlan plan;
    Scheduler scheduler;
    /// The most resources that the batch could use.
    ResourceBudget::Demand demand;
    /// See BatchSpec::coversList.
    bool coversList = true;
    QElapsedTimer clock;
    std::shared_ptr<Mailbox> mailbox;
    /// These two may be null. See BatchSpec.
    std::shared_ptr<Inspector> inspector;
    std::function<Provenance(qsizetype)> provenanceOf;
    bool isOpen = false;
    VisitorFactory makeVisitor{};
};

/// One batch on the pool's thread. It starts attempts in the order that its Scheduler gives, takes their
/// results, and aborts them all when the batch timer fires.
class ScheduledBatch : public QObject {
    Q_OBJECT

public:
    /// Every argument except `batch` must outlive this object.
    ScheduledBatch(SubmittedBatch batch, WorkQueue &disk, QList<WorkQueue *> pages, LookupThreads &lookups,
                   const Machine &machine);

    [[nodiscard]] const Mailbox *mailbox() const { return m_batch.mailbox.get(); }
    [[nodiscard]] const FetchOptions &options() const { return m_batch.plan.options(); }
    [[nodiscard]] const Scheduler &scheduler() const { return m_batch.scheduler; }
    [[nodiscard]] const ResourceBudget::Demand &demand() const { return m_batch.demand; }

    struct NextRequest {
        int row;
        /// It is not set for a visit.
        std::optional<WebUrl> url;
    };
    /// Queues further requests, whose URLs must be valid. After `areLast`, the batch can end by itself.
    void add(const QList<AddedRequest> &requests, bool areLast);
    void addVisit(const Visit &visit);

    bool wantsLane();
    /// Takes the next row, which must then be passed to startAttempt(). Returns nothing if that row has to
    /// wait for a DNS lookup or for its host, or is given up. Requires wantsLane().
    std::optional<NextRequest> takeNext(int laneHost);
    void startAttempt(const NextRequest &next, Lane &lane);
    /// Tells the caller, once, that the batch gets fewer lanes than it could use.
    void noteReducedConcurrency(int lanes, const QString &shortage);
    /// Call this after each round of starts.
    void reportProgress();
    [[nodiscard]] bool isOver() const;
    /// Tells the caller that the batch is over.
    void close();
    /// Aborts what is in flight before it returns. The batch is over once those rows have closed their files.
    void stop(Outcome outcome);

Q_SIGNALS:
    /// Emitted before laneFreed() if the request found no free file descriptor or thread.
    void ranOutOfResources();
    void laneFreed(batchfetch::Lane *lane);
    /// The batch may want a lane now, or may be over.
    void changed();

private:
    struct QueuedFollowUp : FollowUp {
        int forRow = 0;
        WebUrl rowUrl;
        Provenance provenance;
    };

    /// `request` is a number from the scheduler. Returns null for a row.
    [[nodiscard]] const QueuedFollowUp *followUpAt(qsizetype request) const;
    [[nodiscard]] WebUrl urlOf(int request) const;
    [[nodiscard]] QString typedUrlOf(int row) const;
    [[nodiscard]] Provenance provenanceOf(int row) const;
    int hostNumberOf(const QString &host);
    void queueFollowUp(FollowUp followUp, int row, int host);
    void queueFollowUps(const InspectedResult &result);
    /// Sends an event to the caller. A follow-up sends only its result, with the index of its row.
    void post(BatchEvent event);
    [[nodiscard]] Scheduler::Time now() const { return Scheduler::Time(m_batch.clock.elapsed()); }
    bool mayStartRows();
    QString nameToLookUp(const WebUrl &url);
    void onAttemptEnded(InspectedResult result, Lane *lane);
    void onVisitEnded(const VisitResult &result, bool isFinal);
    [[nodiscard]] Transfer::Shared sharedFor(int row) const;
    [[nodiscard]] Mailbox::Activity activity() const;

    SubmittedBatch m_batch;
    std::vector<QueuedFollowUp> m_followUps;
    /// The added rows that await a result or a visit. Only an open batch has these two.
    QHash<qsizetype, AddedRequest> m_addedRows;
    QHash<QString, int> m_hostNumbers;
    DnsCache m_names;
    RouteCheck m_routes;
    Transfer::Shared m_shared;
    QList<WorkQueue *> m_pages;
    DnsPrefetcher m_prefetcher;
    Pacer m_pacer;
    Retrier m_retrier;
    RetryCoordinator m_retryCoordinator;
    VisitQueue m_visits;
    SingleShotTimer m_batchTimer{[this] { stop(Outcome::BatchTimeout); }, {}, Qt::PreciseTimer};
    SingleShotTimer m_wake{[this] { Q_EMIT changed(); }, {}, Qt::PreciseTimer};
    std::map<int, Transfer *> m_transfers; // children, by row
    MemoryWatch m_memory;
    std::optional<Outcome> m_stoppedWith;
    bool m_hasReducedConcurrency = false;
};

} // namespace batchfetch
