#pragma once

#include "command_line.h"
#include "runs/run_rows.h"

#include <batchfetch/run.h>

namespace batchfetch::cli {

/// What a command line asks for, with its inputs read and checked. Making a job changes no file.
struct Job {
    static Fallible<Job> from(const CommandLine &command);

    /// The rows of the stored run for --report and --resume, and otherwise a preview of the list.
    RunRows rows;
    /// Unset for --report, which fetches nothing.
    std::optional<RunRequest> request{};
    /// The rows that --resume fetches.
    std::optional<QList<qsizetype>> unfinished{};
    QStringList notices{};
};

/// Refuses a command that would use one file in two conflicting roles, or write its output over a run file.
std::optional<Problem> checkFiles(const CommandLine &command);

} // namespace batchfetch::cli
