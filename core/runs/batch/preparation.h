#pragma once

#include "runs/store/run_file.h"

#include <batchfetch/run.h>

namespace batchfetch {

// Run calls these in the background before a batch's first request. They are thread-safe, and block for
// seconds if the list is long. After a failure, no run has been added or changed.

struct PreparedBatch {
    /// The rows as they are before anything is fetched.
    RunRows rows;
    /// The rows of the batch, in ascending order. There may be none.
    QList<qsizetype> indexes;
    /// Its options have been adjusted for the list.
    RunSettings settings;
    std::shared_ptr<RunWriter> writer;
    std::shared_ptr<const Skips> skips{};
    /// The number of rows that were left out because the password in their URL is not stored.
    qsizetype rowsWithoutPassword = 0;
};

/// Locks the file, finds each row's previous result, and adds a run with the list.
Fallible<PreparedBatch> prepareRun(const RunRequest &request);
/// Locks the file, and reopens its last run so that some rows can be fetched again.
Fallible<PreparedBatch> prepareRepeat(RunRows earlier, QList<qsizetype> indexes, const RunRequest &request);

/// Compares and saves the rows that a batch has found on pages, with their counts. Unlike the others, Run
/// calls this after the batch.
std::optional<Problem> completeFoundRows(RunRows &run, RunWriter &writer);

} // namespace batchfetch
