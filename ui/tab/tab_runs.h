#pragma once

#include "tab/run_folder.h"
#include "tab/run_jobs.h"
#include "tab/workspace.h"

namespace batchfetch::ui {

/// What is about to go: the run that is in memory, or the tab with its automatic file.
enum class Leaving { Run, Tab };

/// A tab's run file, the last run in it, and whatever is shown in that run's place. Whatever reads or writes
/// the file is done in the background.
class TabRuns : public QObject {
    Q_OBJECT

public:
    static constexpr int keptRuns = 10;

    /// Both must outlive it.
    TabRuns(Workspace &workspace, const RunFolder &folder, QObject *parent);

    /// The last run, which has no rows before the first, unless something stands in for it.
    [[nodiscard]] const Run &shown() const { return m_standIn ? *m_standIn : *m_run; }
    [[nodiscard]] const Run &lastRun() const { return *m_run; }
    /// See RunFolder.
    [[nodiscard]] const QString &entry() const { return m_entry; }
    [[nodiscard]] bool isNamed() const { return !RunFolder::isAutomatic(m_entry); }
    /// A preview, an earlier run, or a run that is compared with a file.
    [[nodiscard]] bool hasStandIn() const { return m_standIn != nullptr; }
    [[nodiscard]] bool isPreviewing() const { return m_standIn && !m_standIn->hasResults(); }
    /// The oldest first. Empty unless the runs are saved.
    [[nodiscard]] QList<RunSummary> history() const;
    /// Of the run that is shown, or is being opened.
    [[nodiscard]] int chosenRun() const { return m_opening > 0 ? m_opening : shown().rows().info().number; }

    /// A sentence with %1 for the tab, if results would be lost that cannot be had again in a moment.
    [[nodiscard]] QString whatIsLost(Leaving leaving) const;
    /// A file has every one of these rows.
    void noteExport(const RunRows &rows);

    /// Nothing below but cancel() may be called while it is.
    [[nodiscard]] bool isBusy() const { return !m_activity.isEmpty() || m_run->isRunning(); }
    /// Rows may be in view already, but their file may yet be refused.
    [[nodiscard]] bool isLoading() const { return m_isLoading; }
    [[nodiscard]] bool canCancel() const;
    /// Looks whether another program has written a file that the user has named. Does nothing while busy.
    void lookForNewRuns();
    /// Nothing will come of a lookForNewRuns() or a showRun() that is still under way.
    void dropPendingReads();
    /// What goes on in the background, or else the status of shown().
    [[nodiscard]] QString status() const;

    /// Shows the last run in a file.
    void load(const QString &entry, const KnownList &known);
    /// The same with its list, for a file that the user has picked. One that is refused is not the tab's.
    void open(const QString &path);
    void fetch(const std::shared_ptr<const RunList> &list, const RunSettings &settings);
    /// `indexes` must rise.
    void fetchAgain(const QList<qsizetype> &indexes, const RunSettings &settings);
    void preview(const std::shared_ptr<const RunList> &list, const RunSettings &settings);
    /// One of history(), compared with another file if one is named. A later call takes this one's place.
    void showRun(int number, const QString &comparedWith = {});
    /// Stops a fetch, or shows the last run again.
    void cancel();
    void saveAs(const QString &path);

Q_SIGNALS:
    /// shown() is another Run.
    void replaced();
    /// Some time after replaced(), unless the file is refused. `list` is there if it was wanted.
    void loaded(const std::optional<batchfetch::EditableList> &list);
    /// The file should be loaded again, which may be done at once.
    void outdated();
    /// A batch has started, of a new run or of the last one.
    void started(bool isNewRun);
    void ticked();
    void noticed(const QString &sentence);
    void finished();
    void savedAs(const QString &path);
    /// Another list, option or file may mend it.
    void refused(const QString &message);
    /// It holds for the results that are shown.
    void failed(const QString &message);
    /// isBusy() or entry() may have changed.
    void changed();

private:
    template <typename Work, typename Done>
    void inBackground(const QString &activity, Work work, Done done);
    /// Of the last run. Less than any time if it has no result.
    [[nodiscard]] std::chrono::milliseconds unexportedTime() const;
    [[nodiscard]] std::optional<Problem> missingSecrets(const RunSettings &settings) const;
    void finishLoading(const RunRows &rows, const KnownList &known);
    void refuseFile(const Problem &problem);
    void useFile(const QString &entry);
    void setRun(const RunRows &rows);
    void setStandIn(std::unique_ptr<Run> run);
    void forgetDroppedRuns();
    void start(ReadyBatch batch, bool isNewRun);

    Workspace &m_workspace;
    const RunFolder &m_folder;
    QString m_entry = RunFolder::newEntry();
    /// Null until it is needed.
    std::shared_ptr<RunFile> m_file;
    bool m_isUnreadable = false;
    bool m_isOnTrial = false;
    bool m_isLoading = false;
    bool m_wasLoaded = false;
    /// The run has come from its file, and has not been given its secrets since.
    bool m_lacksSecrets = false;
    bool m_warnedOfSecrets = false;
    std::unique_ptr<Run> m_run;
    std::unique_ptr<Run> m_standIn;
    /// It comes back if the rest of the file is refused.
    std::unique_ptr<Run> m_beforeLoading;
    /// Those before the last.
    QList<RunSummary> m_earlier;
    /// The number of the run that showRun() is reading, or 0.
    int m_opening = 0;
    quint64 m_latestChoice = 0;
    /// A run, and the time on its clock up to which an export has all of its results.
    std::pair<quint64, std::chrono::milliseconds> m_exportedUpTo{};
    /// The longest time that an earlier run in the file took, and that no export covers.
    std::chrono::milliseconds m_unexportedBefore = std::chrono::milliseconds::min();
    QString m_activity;
    enum class Start { None, Wanted, Cancelled } m_start = Start::None;
};

} // namespace batchfetch::ui
