#pragma once

#include "fetch/async_batch.h"
#include "runs/links/link_router.h"

#include <deque>
#include <map>

namespace batchfetch {

/// Turns the links on a run's pages into further rows of the same batch.
///
/// Pages are fetched in any order, but their links are read in the order of the rows, from the store. So the
/// rows are the same in every run, a page that waits for its turn takes no memory, and a resumed run only has
/// to read the stored pages again from the first.
class LinkFollower : public QObject {
    Q_OBJECT

public:
    /// `rows` are the run's own, to which rows are appended. They and `fetcher` must outlive this object.
    LinkFollower(const PreparedBatch &batch, RunRows &rows, AsyncBatch &fetcher);

    /// Call this at the start, and after each row's result has been put into the run's rows.
    void wake(std::optional<qsizetype> doneRow = {});
    void onFollowUp(const InspectedResult &result);
    /// Call this when the fetcher has finished. `stop` says why, in case that was before its time.
    void onFetcherFinished(Outcome stop);
    void setPaused(bool paused);

    /// Once this is true, it adds no further request to the fetcher.
    [[nodiscard]] bool hasAddedAll() const { return m_hasAddedAll; }
    /// Once this is true, every row is done, and the counts of links are in the run's list.
    [[nodiscard]] bool isFinished() const { return m_isFinished; }
    /// The error with which the store could not be read, after which no further link was followed.
    [[nodiscard]] const std::optional<Problem> &failure() const { return m_failure; }

Q_SIGNALS:
    void rowsAdded(qsizetype count);
    void recordReady(const batchfetch::RowRecord &record);
    void rowNotStarted(qsizetype index, batchfetch::Outcome stop);
    void noticed(const QString &sentence);
    /// Emitted after each round of work. A slot of this signal, and of no other, may delete the follower.
    void worked();

private:
    void work();
    // Each of these four does one step, and returns false if it had nothing to do.
    bool prepareRouter();
    bool routeRows();
    bool shareResponses();
    bool readPages();

    void findScope();
    QList<qsizetype> takeNextPages();
    void readLinksOf(const RowRecord &record, FoundRows &found);
    void finishIfDone();
    QHash<qsizetype, RowRecord> recordsOf(const QList<qsizetype> &indexes);
    [[nodiscard]] const RunList &list() const { return *std::as_const(m_rows).data().list; }
    [[nodiscard]] bool isStopped(qsizetype index) const;

    /// It is kept only until the router has been made.
    std::optional<PreparedBatch> m_batch;
    RunRows &m_rows;
    AsyncBatch &m_fetcher;
    const std::chrono::milliseconds m_batchStart;
    LinkSet m_links;
    std::optional<CrawlScope> m_scope;
    LinkRouter::Robots m_robots;
    std::optional<LinkRouter> m_router;

    std::deque<qsizetype> m_unrouted;
    /// The rows that take the response of another row, by that row: while it is fetched, and afterwards.
    QHash<qsizetype, QList<qsizetype>> m_awaitingResponse;
    std::map<qsizetype, QList<qsizetype>> m_sharingResponse;
    /// The first row whose links have not been read.
    qsizetype m_nextPage = 0;
    /// The rows that were passed over as embedded resources, and that a hyperlink has since led to.
    QList<qsizetype> m_latePages;
    /// After a page that was stopped, links are only counted. New rows would be out of order on resuming.
    bool m_mayAddRows = true;

    std::optional<Outcome> m_stop;
    std::optional<Problem> m_failure;
    bool m_hasAddedAll = false;
    bool m_isPaused = false;
    bool m_isFinished = false;
    QTimer m_timer{this};
};

} // namespace batchfetch
