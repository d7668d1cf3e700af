#pragma once

#include "output.h"
#include "runs/updated_list.h"

#include <batchfetch/run.h>

namespace batchfetch::cli {

/// What a command line asks for, with its inputs read and checked. Making a job changes no file.
struct Job {
    static Fallible<Job> from(const CommandLine &command);
    /// How many pages have a link is known only when all have been read.
    [[nodiscard]] bool writesAtEnd() const { return request && request->list->linkRules.findsLinks(); }

    /// The rows of the stored run for --report and --resume, and otherwise a preview of the list.
    RunRows rows;
    /// This is unset for --report, which fetches nothing.
    std::optional<RunRequest> request{};
    /// The rows that --resume fetches.
    std::optional<QList<qsizetype>> unfinished{};
    QStringList notices{};
    /// This is set for --update-list.
    std::optional<ListUpdater> updater{};
};

/// Refuses a command that would use one file in two conflicting roles, or write its output over a run file.
std::optional<Problem> checkFiles(const CommandLine &command);

/// Streams the rows of a running or a saved run to the output. On a stop signal, it cancels the run and
/// writes the remaining rows.
class FetchCommand : public QObject {
public:
    /// The arguments must outlive it.
    FetchCommand(const CommandLine &command, Output &output, StatusLine &status);

    /// Runs the event loop, and then ends the process.
    [[noreturn]] void execute(Job job);

private:
    void onFinished();
    void writeRows();
    void tick();
    void writeUpdatedList();
    void summarise();
    [[nodiscard]] QString howToResume() const;
    [[noreturn]] void finish();
    [[noreturn]] void fail(const QString &message);
    [[noreturn]] void abandon();

    const CommandLine &m_command;
    const RunFlags &m_flags = m_command.runs;
    Output &m_output;
    StatusLine &m_status;
    std::optional<FetchPool> m_pool;
    std::unique_ptr<Run> m_run;
    std::optional<ListUpdater> m_updater;
    qsizetype m_nextRow = 0;
    bool m_hasStarted = false;
    bool m_writing = false;
    bool m_awaitsEnd = false;
};

} // namespace batchfetch::cli
