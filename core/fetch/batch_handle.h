#pragma once

#include "base/url/host_index.h"
#include "fetch/http/inspector.h"
#include "fetch/http/request_plan.h"
#include "fetch/mailbox.h"
#include "fetch/pool_thread.h"

#include <batchfetch/fetch_all.h>

#include <deque>
#include <vector>

namespace batchfetch {

/// Everything that describes a batch. The public API fills in only the first three fields.
struct BatchSpec {
    UrlSource urls;
    FetchOptions options;
    /// The rows to fetch, in ascending order. All are fetched if it is unset.
    std::optional<QList<qsizetype>> indexes{};
    /// `indexes` leaves out only rows that are never fetched, so an option that no row has used is reported.
    bool coversList = false;
    /// The hosts of all URLs, if the caller has numbered them already.
    std::shared_ptr<const HostIndex> hosts{};
    std::shared_ptr<Inspector> inspector{};
    PlanExtras plan{};
    /// Says where a row's URL came from. It is called on the pool's thread. By default the user listed every
    /// row.
    std::function<Provenance(qsizetype)> provenanceOf{};
    /// Further requests will be added, so the batch may start empty, and goes on until its input is closed.
    bool isOpen = false;
    /// Replaces FetchOptions::perHost for a host that only added requests have.
    int perAddedHost = 0;
    /// An open batch needs this if it is to get visits. It is called on the pool's thread.
    VisitorFactory makeVisitor{};
};

/// Does the work of the public fetchAll(). It makes a private pool if `pool` is null.
BatchResult fetchBatch(std::shared_ptr<PoolThread> pool, BatchSpec spec, const std::stop_token &stop);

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
    /// Adds requests to an open batch. Each row among them gets a result, even if the batch has been stopped.
    void add(QList<AddedRequest> requests, bool areLast);
    /// Adds a visit to an open batch. It gets no result if the batch is stopped first.
    void addVisit(const Visit &visit);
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
    InspectedResult withoutAttempt(qsizetype index);

    std::shared_ptr<PoolThread> m_pool;
    std::shared_ptr<Mailbox> m_mailbox;
    bool m_submitted = false;
    UrlSource m_urls;
    std::deque<BatchEvent> m_events;
    Mailbox::State m_state;
    std::vector<bool> m_awaitsResult;
    std::deque<qsizetype> m_invalidRows;
    QHash<qsizetype, QString> m_invalidAddedUrls;
    qsizetype m_nextUnfinished = 0;
    qsizetype m_total = 0;
    qsizetype m_done = 0;
};

/// The result of a row that was never sent, either because its URL is invalid or because of `stop`.
FetchResult resultWithoutAttempt(qsizetype index, const QString &typed, const Ending &stop);

void sortByIndex(QList<FetchResult> &results);

} // namespace batchfetch
