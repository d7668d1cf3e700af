#pragma once

#include <batchfetch/batch_fetcher.h>
#include <run/progress_text.h>
#include <run/run_rows.h>
#include <run/settings.h>

#include <QElapsedTimer>
#include <QTimer>

namespace batchfetch {

/// The memory that runs share for keeping the start of each body.
struct BodyAllowance {
    qint64 perBody = 0;
    qint64 left = 0;
};

/// A list, its settings and its results: the only place where fetching is started, repeated and cancelled.
///
///     Run run(list, pool);
///     connect(&run, &Run::finished, this, [&] { show(run.rows()); });
///     if (const auto problem = run.start(settings))
///         complain(problem->message);
///
/// Threads: use it in its own thread, which needs an event loop. Hand other threads a copy of rows().
/// Slots: cancel() is safe in any, and `delete` in those of resultsArrived() and finished(). Destruction
/// stops the fetch, and emits nothing.
class Run : public QObject {
    Q_OBJECT

public:
    /// Bodies are kept only with `bodies`, which must outlive the run and gets its memory back then.
    Run(std::shared_ptr<const RunList> list, const FetchPool &pool, BodyAllowance *bodies = nullptr);
    ~Run() override;

    /// Fetches every row. After a problem nothing has been sent or changed.
    [[nodiscard]] std::optional<Problem> start(const RunSettings &settings);
    /// Fetches some rows of a finished run again, in place. `indexes` must rise. A row that is stopped keeps
    /// the result that it had.
    [[nodiscard]] std::optional<Problem> repeat(const QList<qsizetype> &indexes, const RunSettings &settings);
    /// Unfinished rows follow as cancelled, then finished(). Does nothing when idle.
    void cancel();

    [[nodiscard]] bool isRunning() const { return m_fetcher.isRunning(); }
    /// Every row has a verdict.
    [[nodiscard]] bool hasResults() const { return !isRunning() && m_rows.tally().total() > 0; }
    [[nodiscard]] const RunRows &rows() const { return m_rows; }
    [[nodiscard]] QList<qsizetype> rowsNotPassed() const;
    /// For streaming: the next row in input order, if it is done. Only the tally remembers it afterwards, so
    /// it cannot be repeated.
    std::optional<Row> takeNextRow();

    /// Of the latest batch.
    [[nodiscard]] const Progress &progress() const { return m_progress; }
    /// In words: the list before the start, then the progress, and at last the summary.
    [[nodiscard]] const QString &status() const { return m_status; }
    /// What to change for a better or a quicker result, if anything.
    [[nodiscard]] QStringList hints() const;

Q_SIGNALS:
    /// The phase or the record of rows in this range. As often as twice a row, so a slot should only note it.
    void rowsChanged(qsizetype first, qsizetype last);
    /// After each group of rows that are done, and so before finished().
    void resultsArrived();
    /// Ten times a second while it runs, and before finished(): the clock and status() have moved on.
    void ticked();
    /// Once for each start() or repeat() that was not refused.
    void finished();

private:
    std::optional<Problem> fetch(const QList<qsizetype> *indexes, const RunSettings &settings);
    void onAttemptStarted(qsizetype index, std::chrono::milliseconds at);
    void onRetryScheduled(qsizetype index);
    void onResult(FetchResult facts);
    void onProgress(const Progress &progress);
    void onFinished();
    void replaceRecord(FetchResult facts);
    void keepBody(FetchResult &facts);
    void tick();

    RunRows m_rows;
    BatchFetcher m_fetcher;
    BodyAllowance *m_bodies;
    qint64 m_bodyBytes = 0;
    qsizetype m_nextToTake = 0;

    // Of the latest batch.
    FetchOptions m_options;
    Naming m_naming = Naming::Flags;
    std::chrono::milliseconds m_batchStart{0};
    QElapsedTimer m_clock;
    QTimer m_ticker;
    Progress m_progress;
    ProgressText m_progressText;
    QString m_status;
};

} // namespace batchfetch
