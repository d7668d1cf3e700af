#pragma once

#include "job.h"
#include "output.h"

namespace batchfetch::cli {

/// Streams a run's rows to the output, while it is fetched or as it was saved. At a signal to stop it
/// cancels, and writes the remaining rows.
class FetchCommand : public QObject {
public:
    FetchCommand(RunFlags flags, Output &output, StatusLine &status);

    /// Runs the event loop, and then ends the process.
    [[noreturn]] void execute(Job job);

private:
    void onStarted(const QStringList &notices);
    void writeRows();
    void tick();
    void summarise();
    [[nodiscard]] QString howToResume() const;
    [[noreturn]] void finish();
    [[noreturn]] void fail(const QString &message);

    RunFlags m_flags;
    Output &m_output;
    StatusLine &m_status;
    std::optional<FetchPool> m_pool;
    std::unique_ptr<Run> m_run;
    qsizetype m_nextRow = 0;
    bool m_hasStarted = false;
    bool m_writing = false;
};

} // namespace batchfetch::cli
