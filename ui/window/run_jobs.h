#pragma once

#include <run/list_reading.h>
#include <run/preparation.h>

/// What a tab does to its run file. It all blocks, and is safe in any thread.
namespace batchfetch::ui {

struct LoadedRun {
    /// Nothing if an automatic file has no run yet.
    std::optional<RunRows> rows{};
    std::optional<EditableList> list{};
    QList<RunSummary> earlier{};
};

/// The list is read too, if `wantsList` says so of the run's number.
Fallible<LoadedRun> loadLastRun(RunFile &file, bool isNamed, const std::function<bool(int)> &wantsList);

/// `comparedWith` may be empty.
Fallible<RunRows> loadRun(RunFile &file, int number, const QString &comparedWith);

struct NewRun {
    Fallible<ReadyBatch> batch;
    /// Why it is not saved.
    std::optional<Problem> unsaved{};
    QList<RunSummary> earlier{};
};

/// `request` has no claim yet. The runs in `known` need not be counted again.
NewRun addRun(RunFile &file, bool isNamed, BatchRequest request, const QList<RunSummary> &known);

} // namespace batchfetch::ui
