#pragma once

#include "runs/preparation.h"
#include "runs/progress_text.h"

#include <batchfetch/batch_fetcher.h>

#include <QElapsedTimer>
#include <QTimer>

namespace batchfetch {

class BatchJudge;
class HostForecast;
class RecordSaver;

/// The memory that runs share for keeping the start of each body.
struct BodyAllowance {
    qint64 perBody = 0;
    qint64 left = 0;
    /// The last of it is only for rows that need attention, since those are the ones that get looked at.
    qint64 reserve = 0;
};

/// A run's rows while they change: the only place where batches are started and cancelled.
///
///     auto batch = prepareRun({settings, list});
///     Run run(batch->rows, pool);
///     connect(&run, &Run::finished, this, [&] { show(run.rows()); });
///     run.start(std::move(*batch));
///
/// Threads: use it in its own thread, which needs an event loop. Hand other threads a copy of rows().
/// Slots: cancel() is safe in any, and `delete` in those of resultsArrived() and finished(). Destruction
/// stops the fetch, saves the rows that are done, and emits nothing.
class Run : public QObject {
    Q_OBJECT

public:
    /// Bodies are kept only with `bodies`, which must outlive the run and gets its memory back then.
    Run(RunRows rows, const FetchPool &pool, BodyAllowance *bodies = nullptr);
    ~Run() override;

    /// The batch must be of this run, which must be idle. A row that is stopped keeps the result that it had.
    void start(ReadyBatch batch);
    /// Unfinished rows follow as cancelled, then finished(). Does nothing when idle.
    void cancel();

    /// Until the batch's last row is saved.
    [[nodiscard]] bool isRunning() const { return m_saver != nullptr; }
    /// Every row has a verdict.
    [[nodiscard]] bool hasResults() const { return !isRunning() && m_rows.tally().total() > 0; }
    [[nodiscard]] const RunRows &rows() const { return m_rows; }
    /// A cancel or the deadline has left rows of the latest batch unfinished.
    [[nodiscard]] bool wasStopped() const { return m_wasStopped; }
    /// What stopped the latest batch, such as a full disk.
    [[nodiscard]] const std::optional<Problem> &failure() const { return m_failure; }
    /// For streaming: the next few rows in input order, as far as they are done. A run that is not saved
    /// remembers only their tally afterwards.
    [[nodiscard]] Fallible<QList<Row>> takeNextRows();

    /// Of the latest batch.
    [[nodiscard]] const Progress &progress() const { return m_progress; }
    /// In words: the list in a preview, the progress of a batch, and else the summary.
    [[nodiscard]] const QString &status() const { return m_status; }
    /// What to change for a better or a quicker result of the latest batch, if anything.
    [[nodiscard]] QStringList hints() const;
    /// The last few that noticed() has given in the latest batch.
    [[nodiscard]] const QStringList &notices() const { return m_notices; }

Q_SIGNALS:
    /// The phase or the record of rows in this range. As often as twice a row, so a slot should only note it.
    void rowsChanged(qsizetype first, qsizetype last);
    /// After each group of rows that are done, except for those that a stop leaves to finished().
    void resultsArrived();
    /// Ten times a second while it runs, and before finished(): the clock and status() have moved on.
    void ticked();
    /// As BatchFetcher::noticed().
    void noticed(const QString &sentence);
    /// Once for each start(). The file is closed by then.
    void finished();

private:
    std::optional<Refusal> fetch(const ReadyBatch &batch);
    void onAttemptStarted(qsizetype index, std::chrono::milliseconds at);
    void onRetryScheduled(qsizetype index);
    void onResult(FetchResult facts);
    void onProgress(const Progress &progress);
    void onNotice(const QString &sentence);
    void onCommitted();
    void onFetched();
    void onSaved();
    void accept(RowRecord record);
    void markDone(qsizetype index);
    void keepBody(RowRecord &record);
    void advanceClock();
    void tick();
    [[nodiscard]] TimeBounds boundsOfTimeLeft() const;
    RunRows::Data &data();

    RunRows m_rows;
    BodyAllowance *m_bodies;
    qint64 m_bodyBytes = 0;
    qsizetype m_nextToTake = 0;

    // Of the latest batch.
    std::unique_ptr<RecordSaver> m_saver;
    std::unique_ptr<BatchJudge> m_judge;
    std::unique_ptr<HostForecast> m_forecast;
    BatchFetcher m_fetcher;
    std::optional<RunSettings> m_settings;
    int m_keptRuns = 0;
    bool m_isDeliveredLater = false;
    qsizetype m_withheld = 0;
    bool m_wasStopped = false;
    bool m_hasNewRows = false;
    std::optional<Problem> m_failure;
    QStringList m_notices;
    std::chrono::milliseconds m_batchStart{0};
    QElapsedTimer m_clock;
    QTimer m_ticker;
    Progress m_progress;
    ProgressText m_progressText;
    QString m_status;
};

} // namespace batchfetch
