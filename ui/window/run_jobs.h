#pragma once

#include "window/saved_state.h"

#include <run/preparation.h>

/// What a tab does to its run file. It all blocks, and is safe in any thread.
namespace batchfetch::ui {

/// What the box of a tab holds.
struct KnownList {
    EditableList list{};
    /// As TabState::runOfText.
    int run = TabState::textIsInFile;
};

struct LoadedRun {
    /// Nothing if an automatic file has no run yet.
    std::optional<RunRows> rows{};
    std::optional<EditableList> list{};
    QList<RunSummary> earlier{};
};

/// With its list, unless the known one is that run's or has been edited. If the two read alike, it is the
/// known one.
Fallible<LoadedRun> loadLastRun(RunFile &file, bool isNamed, const KnownList &known);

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
