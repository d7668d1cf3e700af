#pragma once

#include "fetch/http/lane.h"
#include "fetch/http/work_queue.h"
#include "fetch/scheduled_batch.h"

#include <QObject>

#include <memory>
#include <vector>

namespace batchfetch {

/// Limits the requests in flight by handing a pool's lanes to its batches. It lives in the pool's thread.
class Dispatcher : public QObject {
public:
    Dispatcher(int capacity, std::shared_ptr<const Machine> machine);
    ~Dispatcher() override;
    Q_DISABLE_COPY_MOVE(Dispatcher)

    void add(SubmittedBatch submitted);
    /// Returns null if that batch is over.
    [[nodiscard]] ScheduledBatch *batchOf(const Mailbox *mailbox) const;
    /// Starts rows until no lane is free or no batch has a row that may start.
    void dispatch();

private:
    struct HostOfBatch {
        quint64 batch = 0;
        int host = HostIndex::none;

        friend bool operator==(const HostOfBatch &, const HostOfBatch &) = default;
    };
    struct OpenBatch {
        quint64 id;
        ScheduledBatch *batch; // a child object
        quint64 lastServed;
    };

    [[nodiscard]] int busyLanes() const { return static_cast<int>(m_lanes.size() - m_idle.size()); }
    void updateBudget();
    void allowMoreLookups();
    /// Called when a request has found no free file descriptor or thread.
    void reduceLanes();
    void applyBudget();
    void dropSurplusLanes();
    OpenBatch *nextBatchToServe();
    Lane &claimLane(HostOfBatch destination);

    int m_capacity;
    std::shared_ptr<const Machine> m_machine;
    ResourceBudget m_budget;
    WorkQueue *m_diskQueue;
    QList<WorkQueue *> m_pageQueues;
    LookupThreads *m_lookups;
    QTimer *m_budgetTimer;
    std::vector<std::unique_ptr<Lane>> m_lanes;
    std::vector<Lane *> m_idle; // the most recently freed lane is last
    /// The host to which each lane is probably still connected.
    QHash<const Lane *, HostOfBatch> m_lastHost;
    std::vector<OpenBatch> m_batches;
    int m_minLookups = 0;
    quint64 m_sequenceNumber = 0;
};

} // namespace batchfetch
