#pragma once

#include <batchfetch/batch_fetcher.h>

#include "job/progress_text.h"
#include "model/list_reading.h"
#include "model/results_model.h"
#include "model/workspace.h"

#include <QElapsedTimer>

namespace batchfetch::ui {

/// One tab's fetching: runs a list, or some of its rows again, into a ResultsModel.
class BatchSession : public QObject {
    Q_OBJECT

public:
    explicit BatchSession(Workspace &workspace, QObject *parent = nullptr);

    /// After a problem the earlier results are still there.
    std::optional<Problem> fetch(const ListReading &reading, const Settings &settings);
    /// `rows` must rise.
    std::optional<Problem> fetchAgain(const QList<qsizetype> &rows, const Settings &settings);
    /// Shows the rows and what would be sent for them.
    void preview(const ListReading &reading);
    void cancel() { m_fetcher.cancel(); }

    [[nodiscard]] ResultsModel &model() { return m_model; }
    [[nodiscard]] bool isRunning() const { return m_fetcher.isRunning(); }
    /// Every row has a verdict.
    [[nodiscard]] bool hasResults() const { return !isRunning() && m_model.tally().total() > 0; }
    [[nodiscard]] QList<qsizetype> rowsNotPassed() const;
    [[nodiscard]] QStringList hints() const;

    void markExported() { m_exportedUpTo = m_axis.now; }
    [[nodiscard]] bool wouldLoseWork() const
    {
        return m_axis.now - m_exportedUpTo > m_workspace.worthAskingAfter;
    }

Q_SIGNALS:
    void runningChanged();
    /// A few times a second while running, and once with the summary.
    void progressed(const batchfetch::Progress &progress, const QString &words);
    void finished();

private:
    std::optional<Problem> start(const ListReading &reading, const QList<qsizetype> &rows,
                                 const Settings &settings);
    void beginRun(qsizetype rows);
    void advanceClock();
    void tick();
    void finish();

    Workspace &m_workspace;
    ResultsModel m_model;
    BatchFetcher m_fetcher;
    ListReading m_reading;
    FetchOptions m_options;
    Progress m_progress;
    ProgressText m_progressText;
    QElapsedTimer m_clock;
    QTimer m_ticker;
    TimeAxis m_axis;
    std::chrono::milliseconds m_runStart{0};
    std::chrono::milliseconds m_exportedUpTo{0};
};

} // namespace batchfetch::ui
