#pragma once

#include "command_line.h"
#include "runs/preparation.h"

namespace batchfetch::cli {

/// What a command line comes to, with everything read and checked, and nothing changed yet.
struct Job {
    static Fallible<Job> from(const CommandLine &command);

    /// Adds the run to its file, or reopens it there. Requires `request`, and uses it up.
    Fallible<ReadyBatch> prepare();

    /// A preview of the list, unless the run is there already.
    RunRows rows;
    /// Nothing for a report.
    std::optional<BatchRequest> request{};
    /// For a resumed run, the rows that are to be fetched.
    std::optional<QList<qsizetype>> unfinished{};
    QStringList notices{};
};

} // namespace batchfetch::cli
