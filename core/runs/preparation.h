#pragma once

#include "runs/store/run_file.h"

/// The work before a batch's first request. It takes seconds for a long list and blocks, but is safe in any
/// thread. After a problem no run has been added or changed.
namespace batchfetch {

class Skips;

struct BatchRequest {
    RunSettings settings;
    /// A repeat reads its run's own if this is null.
    std::shared_ptr<const RunList> list{};
    /// Where it is saved. A repeat takes the claim itself if this is null, and a new run is then not saved.
    std::shared_ptr<WriteLock> claim{};
    /// Null compares a new run with the earlier ones in its file, and leaves a repeat as it is.
    std::shared_ptr<const Baseline> baseline{};
    /// For a repeat: `list` is read in another way than the run's own, and takes its place.
    bool isReinterpreted = false;
    /// How many runs the file keeps once the batch has come to its end. 0 is all.
    int keptRuns = 0;
    /// The results reach the user through an output that can still fail. Call RunFile::markDelivered() once
    /// it has not.
    bool isDeliveredLater = false;
};

/// For Run::start().
struct ReadyBatch {
    /// As they stand if nothing is fetched.
    RunRows rows;
    /// Rising. May be empty.
    QList<qsizetype> indexes;
    /// `options` is fitted to the list.
    RunSettings settings;
    std::shared_ptr<WriteLock> claim;
    int keptRuns = 0;
    /// Rows that were asked for, but lack the password in their URL. One that has a result keeps it.
    qsizetype withheld = 0;
    /// Among `indexes`.
    std::shared_ptr<const Skips> skips{};
    bool isDeliveredLater = false;
};

/// What a dry run shows.
struct Preview {
    RunRows rows;
    /// The rows that are no URL, and are not skipped.
    qsizetype invalid = 0;
    qsizetype skipped = 0;
};

/// It changes nothing.
Preview preparePreview(const BatchRequest &request);
/// Adds a run of the list.
Fallible<ReadyBatch> prepareRun(const BatchRequest &request);
/// To fetch some rows of a file's last run again, in place. `indexes` must rise.
Fallible<ReadyBatch> prepareRepeat(RunRows earlier, QList<qsizetype> indexes, const BatchRequest &request);

/// Whether another writer has added a run to the file since `rows` were read, or changed theirs.
Fallible<bool> isOutdated(const RunRows &rows);
/// RunFile::continueAs() for the file of `rows`, with any of them that a problem had kept out of it.
std::optional<Problem> saveAs(const RunRows &rows, const QString &path);

} // namespace batchfetch
