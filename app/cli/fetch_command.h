#pragma once

#include "command_line.h"
#include "output.h"
#include "status_line.h"

#include <run/run.h>

namespace batchfetch::cli {

/// Streams a run's rows to the output. At a signal to stop it cancels, and writes the remaining rows.
class FetchCommand : public QObject {
public:
    FetchCommand(std::unique_ptr<Run> run, Output &output, StatusLine &status);

    /// Runs the event loop, and then ends the process.
    [[noreturn]] void execute(const RunSettings &settings);

private:
    void writeRows();
    void tick();
    [[noreturn]] void finish();
    [[noreturn]] void fail(const QString &message);

    std::unique_ptr<Run> m_run;
    Output &m_output;
    StatusLine &m_status;
};

} // namespace batchfetch::cli
