#pragma once

#include "runs/store/run_file.h"

#include <batchfetch/run.h>

namespace batchfetch {

// The work before a batch's first request, which Run does in the background. It blocks, for seconds if the
// list is long, and is safe in any thread. After a problem no run has been added or changed.

struct PreparedBatch {
    /// The rows as they are before anything is fetched.
    RunRows rows;
    /// The rows of the batch, in ascending order. There may be none.
    QList<qsizetype> indexes;
    /// Its options have been fitted to the list.
    RunSettings settings;
    std::shared_ptr<RunWriter> writer;
    std::shared_ptr<const Skips> skips{};
    /// The number of rows that were left out because the password in their URL is not stored.
    qsizetype withheld = 0;
};

/// Locks the file, finds each row's previous result, and adds a run with the list.
Fallible<PreparedBatch> prepareRun(const RunRequest &request);
/// Locks the file, and reopens its last run so that some rows can be fetched again.
Fallible<PreparedBatch> prepareRepeat(RunRows earlier, QList<qsizetype> indexes, const RunRequest &request);

/// Returns the current time in the form "2026-01-31T23:59:59Z".
QString timestampOfNow();

} // namespace batchfetch
