#pragma once

#include "fetch/mailbox.h"
#include "fetch/pacer.h"

namespace batchfetch {

/// Holds the visits of one batch, and starts each when the visitor has room and the row's host has too.
class VisitQueue : public QObject {
    Q_OBJECT

public:
    using Time = Scheduler::Time;
    /// The parts of the batch, which must outlive the queue.
    struct Batch {
        const FetchOptions &options;
        const QElapsedTimer &clock;
        Scheduler &scheduler;
        Pacer &pacer;
    };

    VisitQueue(Batch batch, VisitorFactory makeVisitor);

    /// The scheduler must know the row's host.
    void add(const Visit &visit);
    /// Whether so many visits are waiting that no further row should be fetched, since each holds memory.
    [[nodiscard]] bool isFull() const;
    [[nodiscard]] bool isEmpty() const { return m_waiting.empty() && m_running.empty(); }
    [[nodiscard]] int running() const { return static_cast<int>(m_running.size()); }

    /// Returns the row whose visit could start now.
    [[nodiscard]] std::optional<int> next() const;
    /// `row` must be from next(). The visit occupies the lane, so that the pool's limit counts it.
    void start(int row, Lane &lane, const Transfer::Shared &shared);
    /// Ends the visitor. The visits that are waiting or running get no result.
    void stop();

Q_SIGNALS:
    /// A visit has ended. If it has to be repeated at a slower pace, `isFinal` is false.
    void ended(const batchfetch::VisitResult &result, bool isFinal);
    void laneFreed(batchfetch::Lane *lane);
    /// A host that had to wait for a visit's request may go on.
    void changed();

private:
    struct Queued {
        Visit visit;
        int attempts = 0;
        Time startedAt{0};
        Lane *lane = nullptr;
        bool hasRequested = false;
    };

    [[nodiscard]] Time now() const { return Time(m_batch.clock.elapsed()); }
    void noteRequest(int row);
    void onEnded(int row, VisitResult result);
    bool isToBeRepeated(VisitResult &result);

    Batch m_batch;
    VisitorFactory m_makeVisitor;
    std::unique_ptr<Visitor> m_visitor;
    /// Both are by row.
    std::map<int, Queued> m_waiting;
    std::map<int, Queued> m_running;
};

} // namespace batchfetch
