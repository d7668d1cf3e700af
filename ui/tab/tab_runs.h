#pragma once

#include "common/background.h"
#include "runs/decisions.h"
#include "tab/run_loading.h"
#include "tab/workspace.h"

namespace batchfetch::ui {

/// What the user is about to discard: the run that is in memory, or the whole tab with its automatic run
/// file.
enum class Discarding { Run, Tab };

/// The controller of a tab. It has the tab's run file and last run, and decides what the table shows. It
/// reads and writes the file in the background.
class TabRuns : public QObject {
    Q_OBJECT

public:
    /// What the tab is doing. It does one thing at a time, and each ends in Idle.
    enum class State {
        Idle,
        OpeningRows,    ///< It reads the last run of a file. OpeningHistory follows.
        OpeningHistory, ///< The rows are shown while the file is checked, and its history and list are read.
        Previewing,
        Starting,   ///< A new run is being prepared. Fetching or Cancelling follows.
        Restarting, ///< Rows of the last run are being prepared to be fetched again.
        Cancelling, ///< The user has cancelled while a batch was being prepared.
        Fetching,
        SavingAs,
        Deciding,
    };
    /// What the table shows.
    enum class View {
        LastRun,
        Preview,
        OtherRun, ///< An earlier run, or any run compared with another file.
    };

    /// How many runs an automatic file keeps.
    static constexpr int keptRuns = 10;

    /// Both references must outlive it.
    TabRuns(Workspace &workspace, const RunFolder &folder, QObject *parent);

    [[nodiscard]] View view() const { return m_view; }
    [[nodiscard]] const Run &shown() const { return m_view == View::LastRun ? m_run : m_otherRun; }
    /// The run has no rows before the first fetch.
    [[nodiscard]] const Run &lastRun() const { return m_run; }
    /// Identifies the run file. See RunFolder.
    [[nodiscard]] const QString &entry() const { return m_entry; }
    /// Whether the user has chosen the run file, which is otherwise an automatic one.
    [[nodiscard]] bool isNamed() const { return !RunFolder::isAutomatic(m_entry); }
    /// The runs in the file, oldest first. Empty unless the runs are saved.
    [[nodiscard]] QList<RunSummary> history() const;
    /// The number of the run that is shown, or is being opened.
    [[nodiscard]] int chosenRun() const;

    /// Returns a warning, with %1 for the tab's title, if results would be lost that took long to fetch.
    [[nodiscard]] QString discardWarning(Discarding what) const;
    /// Notes that every one of these rows has been exported.
    void noteExport(const RunRows &rows);

    /// While it is busy, the only action below that may be called is cancel().
    [[nodiscard]] bool isBusy() const { return m_state != State::Idle; }
    /// Rows may be shown already, but their file may still be refused.
    [[nodiscard]] bool isLoading() const
    {
        return m_state == State::OpeningRows || m_state == State::OpeningHistory;
    }
    [[nodiscard]] bool isDeciding() const { return m_state == State::Deciding; }
    [[nodiscard]] bool canCancel() const;
    /// Describes the work in the background, or else gives the status of shown().
    [[nodiscard]] QString status() const;

    /// Emits outdated() if another program has written the tab's named file. Does nothing while busy.
    void lookForNewRuns();
    /// Drops the result of a lookForNewRuns() or a showRun() that is still under way.
    void dropPendingReads();
    /// Shows the last run in a file.
    void load(const QString &entry, const KnownList &known);
    /// Loads a file that the user has picked, with its list. If it is refused, it does not become the tab's
    /// file.
    void open(const QString &path);
    void fetch(const std::shared_ptr<const RunList> &list, const RunSettings &settings);
    /// `indexes` must be in ascending order.
    void fetchAgain(const QList<qsizetype> &indexes, const RunSettings &settings);
    void preview(const std::shared_ptr<const RunList> &list, const RunSettings &settings);
    /// Shows a run from history(), compared with another file if one is named.
    void showRun(int number, const QString &comparedWith = {});
    /// Stops a fetch, or shows the last run again.
    void cancel();
    void saveAs(const QString &path);
    using DecisionWork = std::function<Fallible<Decided>(const RunRows &)>;
    /// Runs `work` on the last run in the background. If it succeeds, the table shows its rows and `done` is
    /// called.
    void changeDecisions(const DecisionWork &work, const std::function<void(const Decided &)> &done);

Q_SIGNALS:
    /// Emitted when shown() has a different set of rows.
    void replaced();
    /// Follows replaced() once a file has been accepted. `list` is set if the paste box should show it.
    void loaded(const std::optional<batchfetch::EditableList> &list);
    /// The file should be loaded again, which a slot may do at once.
    void outdated();
    /// A batch has started, for a new run or for the last one.
    void started(bool isNewRun);
    void ticked();
    void noticed(const QString &sentence);
    void finished();
    /// The file that was given to open() has been accepted.
    void opened(const QString &path);
    void savedAs(const QString &path);
    /// An action was refused. Another list, option or file may fix that.
    void refused(const QString &message);
    /// Something went wrong with the results that are shown.
    void failed(const QString &message);
    /// isBusy() or entry() may have changed.
    void changed();

private:
    enum class FileState {
        Usable,
        Unconfirmed, ///< The user has picked it, and it has not been read yet.
        Unreadable,  ///< The next fetch starts a new automatic file.
    };
    /// A run file stores no secrets, so the user has to enter them again for a run that was loaded.
    enum class Secrets { Present, Missing, ReportedMissing };
    /// What is needed when a batch starts or is refused.
    struct PendingStart {
        RunRequest request;
        bool isNewRun = true;
        /// history() and unexportedTime() from before the start.
        QList<RunSummary> history{};
        std::chrono::milliseconds unexported{};
        /// Why the run cannot be saved in the automatic file.
        std::optional<Problem> notSaved{};
    };

    void setState(State state);
    /// Stays in `state` while `work` runs, and is idle again when `done` is called.
    template <typename Work, typename Done>
    void runInState(State state, Work work, Done done);
    void setView(View view, const RunRows &rows = RunRows());
    void useFile(const QString &entry);
    void finishLoading(const RunRows &rows, const KnownList &known);
    void refuseFile(const Problem &problem);
    [[nodiscard]] RunRequest requestWith(const RunSettings &settings) const;
    [[nodiscard]] std::optional<Problem> missingSecrets(const RunSettings &settings) const;
    void onStarted();
    void onFinished();
    void onRefused(const Problem &problem);
    void setEarlierRuns(const QList<RunSummary> &runs);
    /// Returns the time spent on results that have not been exported, or a negative time if there are none.
    [[nodiscard]] std::chrono::milliseconds unexportedTime() const;

    Workspace &m_workspace;
    const RunFolder &m_folder;
    State m_state = State::Idle;
    View m_view = View::LastRun;
    FileState m_fileState = FileState::Usable;
    Secrets m_secrets = Secrets::Present;

    QString m_entry = RunFolder::newEntry();
    /// Null until it is needed.
    std::shared_ptr<RunFile> m_file;
    /// The tab's list has come from disk, so its URLs have lost their passwords.
    bool m_wasLoaded = false;
    Run m_run;
    /// Holds the rows of any view but View::LastRun. It never fetches.
    Run m_otherRun;
    PendingStart m_pending;
    QList<RunSummary> m_earlierRuns;
    LatestTask m_historyRead{this};
    /// Runs showRun() or lookForNewRuns().
    LatestTask m_read{this};
    /// The number of the run that showRun() is reading, or 0.
    int m_opening = 0;
    /// The id of a run, and the time on its clock up to which all of its results have been exported.
    std::pair<quint64, std::chrono::milliseconds> m_exportedUpTo{};
    /// The greatest unexportedTime() of the file's earlier runs.
    std::chrono::milliseconds m_unexportedBefore = std::chrono::milliseconds::min();
};

} // namespace batchfetch::ui
