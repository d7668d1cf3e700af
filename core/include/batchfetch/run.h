#pragma once

#include <batchfetch/run_input.h>
#include <batchfetch/verdict.h>

#include <QObject>

namespace batchfetch {

struct BodyAllowance;
class RunRows;

struct RunRequest {
    std::shared_ptr<const RunList> list{};
    /// Null means the defaults.
    std::shared_ptr<const RunSettings> settings{};
    /// If set, the run is added to this file, and compared with the runs that are already in it.
    std::shared_ptr<RunFile> file{};
    /// If set, the run is compared with this instead.
    std::shared_ptr<const Baseline> baseline{};
    /// How many runs the file keeps once this one has finished. 0 keeps all.
    int keptRuns = 0;
    /// Fills the page_ columns even if no check needs the pages to be read.
    bool readsPages = true;
    /// Later runs report this run's changes again until markDelivered() has been called. Set it if the
    /// results reach the user through an export that can still fail.
    bool isDeliveredLater = false;
    /// Fills the column sha256 even if no setting needs it. This removes the default limit on a body's size.
    bool hashesBodies = false;
};

/// Fetches a list with the checks, and saves and compares the results. Part of BatchFetch::Runs.
///
///     connect(run, &Run::finished, this, &Checker::showResults);
///     if (const auto list = readLists({.names = {"links.csv"}}))
///         run->start({.list = *list, .file = runFileAt("links.batchfetch")});
///
/// Threads: use it from its own thread only, which needs an event loop. Signals arrive there.
/// Slots: cancel() is safe in any slot. Slots of started(), resultsArrived() and finished() may delete the
/// run or run an event loop, and those of finished() may call start().
class Run : public QObject {
    Q_OBJECT

public:
    /// Each batch gets a private pool.
    explicit Run(QObject *parent = nullptr);
    explicit Run(const FetchPool &pool, QObject *parent = nullptr);
    /// Stops fetching, saves the rows that are done, and emits nothing.
    ~Run() override;

    /// Starts a new run and returns at once. finished() follows, also if the run is refused. Does nothing
    /// while isRunning().
    void start(const RunRequest &request);
    /// Fetches some rows of the current run again, in place. `indexes` must be in ascending order. The run
    /// keeps its list and file, and also its settings unless the request has some. A row that is stopped
    /// keeps its earlier result.
    void fetchAgain(const QList<qsizetype> &indexes, RunRequest request = {});
    /// Stops fetching. Unfinished rows become `unchecked`, and finished() follows.
    void cancel();
    /// See RunRequest::isDeliveredLater. It blocks while the file is written.
    [[nodiscard]] std::optional<Problem> markDelivered() const;

    /// True from start() or fetchAgain() until finished().
    [[nodiscard]] bool isRunning() const;
    /// Whether the run is idle and has rows with verdicts.
    [[nodiscard]] bool hasResults() const;
    /// Why the last batch was refused, or what stopped it, such as a full disk.
    [[nodiscard]] const std::optional<Problem> &failure() const;
    /// Whether a cancel or the batch timeout has left rows of the last batch unfinished.
    [[nodiscard]] bool wasStopped() const;

    /// The rows, for the functions in export.h.
    [[nodiscard]] const RunRows &rows() const;
    /// The number of finished rows with this verdict.
    [[nodiscard]] qsizetype count(Verdict verdict) const;
    [[nodiscard]] const Progress &progress() const;
    /// A line for the user: the progress while fetching, and afterwards "49 URLs in 2.1 s: 44 ok, 5 broken."
    [[nodiscard]] const QString &status() const;
    /// "Compared with run 3: 2 broke, 47 same." Empty if there was nothing to compare with.
    [[nodiscard]] QString changes() const;
    /// What the user could change for a better or quicker result than the last batch gave.
    [[nodiscard]] QStringList hints() const;
    /// The last few sentences that noticed() has given in the last batch.
    [[nodiscard]] const QStringList &notices() const;

    // The two programs also use these, with types that are not installed. All require an idle run.

    /// Takes the rows of a stored run or of a preview.
    void setRows(RunRows rows);
    /// Takes the current run's rows after decisions have changed them, and emits rowsChanged() and ticked().
    void updateRows(RunRows rows);
    /// Keeps the start of each body in memory. The allowance must outlive the run.
    void keepBodies(BodyAllowance &allowance);

Q_SIGNALS:
    /// The request was accepted, and rows() now has its rows. A refused request leaves rows() and the file as
    /// they were.
    void started();
    /// Rows in this range have started or finished. It comes as often as twice a row, so a slot must be
    /// quick. If links are followed, rows are appended as they are found.
    void rowsChanged(qsizetype first, qsizetype last);
    /// A group of rows has finished. Rows that a stop leaves unfinished may be announced only by finished().
    void resultsArrived();
    /// progress() and status() have been updated. It comes ten times a second, and before finished().
    void ticked();
    /// See BatchFetcher::noticed().
    void noticed(const QString &sentence);
    /// Emitted exactly once for each start() or fetchAgain() on an idle run. The run file is closed by then.
    void finished();

private:
    class Private;
    std::unique_ptr<Private> d;
};

} // namespace batchfetch
