#pragma once

#include "checks/row_checker.h"
#include "fetch/async_batch.h"
#include "runs/batch/preparation.h"
#include "runs/batch/visit_step.h"

namespace batchfetch {

class LinkFollower;

/// Takes the rows of one batch through the fetcher, the checks and any browser, and gives out a record for
/// each. Skipped rows get theirs here, and never reach the fetcher. The batch is finished when every step is,
/// so a further step after the checks belongs here too.
class CheckedBatch : public QObject {
    Q_OBJECT

public:
    /// Uses a private pool if `pool` is null. `rows` are the run's own, and must outlive this object. Each
    /// record must be put into them at once, and they get the rows that are found on pages.
    CheckedBatch(const PreparedBatch &batch, RunRows &rows, std::shared_ptr<PoolThread> pool);
    ~CheckedBatch() override;

    /// May be called once. It emits nothing before it returns.
    [[nodiscard]] std::optional<Refusal> start();
    void cancel();
    /// See BatchFetcher::setPaused().
    void setPaused(bool paused);
    [[nodiscard]] QString waitingFor() const { return m_fetcher.waitingFor(); }
    /// The error that has kept links from being followed, if any.
    [[nodiscard]] std::optional<Problem> failure() const;
    /// Whether the batch was stopped before it could retry a row that is therefore left `unsure`.
    [[nodiscard]] bool hasMissedRetries() const { return m_hasMissedRetries; }

Q_SIGNALS:
    void attemptStarted(qsizetype index, std::chrono::milliseconds at);
    void retryScheduled(qsizetype index);
    void recordReady(const batchfetch::RowRecord &record);
    /// The batch was stopped before the row's first attempt. Such a row gets no record.
    void rowNotStarted(qsizetype index, batchfetch::Outcome stop);
    /// Emitted after each group of records. A slot of this signal or of finished() may delete the batch.
    void progressChanged(const batchfetch::Progress &progress);
    void noticed(const QString &sentence);
    void finished();

private:
    void followLinks(const PreparedBatch &batch, RunRows &rows);
    void onFetcherFinished();
    void onResult(const InspectedResult &result);
    void onChecked(const QList<RowRecord> &records);
    void emitRecord(const RowRecord &record);
    void emitNotStarted(qsizetype index, Outcome stop);
    void noteDone(qsizetype index);
    void emitSkippedRows();
    void emitProgress();
    void emitProgressAndFinish();
    void finishIfDone();

    std::shared_ptr<const RunList> m_list;
    std::shared_ptr<const Skips> m_skips;
    QString m_notice;
    RowChecker m_checker;
    BatchSpec m_spec;
    AsyncBatch m_fetcher;
    std::unique_ptr<LinkFollower> m_follower;
    std::optional<VisitStep> m_visits;
    Progress m_progress;
    bool m_isInputOpen;
    bool m_isCancelled = false;
    bool m_hasMissedRetries = false;
    QList<qsizetype> m_skippedRows;
    qsizetype m_skippedDone = 0;
    QTimer m_skipTimer{this};
};

} // namespace batchfetch
