#pragma once

#include "runs/preparation.h"
#include "tab/tab_state.h"

/// What a tab does to its run file. It all blocks, and is safe in any thread.
namespace batchfetch::ui {

/// What the box of a tab holds.
struct KnownList {
    EditableList list{};
    /// As TabState::runOfText.
    int run = TabState::textIsInFile;
};

/// Enough to show it. Nothing if an automatic file has no run yet.
Fallible<std::optional<RunRows>> loadLastRun(RunFile &file, bool isNamed);

/// What takes long in a large file, and can follow once the rows are in view.
struct RestOfFile {
    std::optional<EditableList> list{};
    QList<RunSummary> earlier{};
};

/// With the run's list, unless the known one is that run's or has been edited. If the two read alike, it is
/// the known one.
Fallible<RestOfFile> loadRestOfFile(const RunRows &last, bool isNamed, const KnownList &known);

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
