#pragma once

#include "runs/store/run_file.h"
#include "tab/tab_state.h"

namespace batchfetch::ui {

// These functions read a tab's run file. They block, and are safe in any thread.

/// The list that a tab's paste box holds.
struct KnownList {
    EditableList list{};
    /// See TabState::runOfText.
    int run = TabState::textIsInFile;
};

/// The parts of a run file that are slow to read, and so are loaded after its rows are shown.
struct RestOfFile {
    /// Set if the paste box should show the run's list instead of the known one.
    std::optional<EditableList> list{};
    QList<RunSummary> earlier{};
};

/// Returns the runs before `last`, or none if they cannot be read. Those in `known` are not counted again.
QList<RunSummary> runsBefore(const RunRows &last, const QList<RunSummary> &known = {});
/// Reads enough of the last run to show it. Returns nothing if an automatic file has no run yet.
Fallible<std::optional<RunRows>> loadLastRun(RunFile &file, bool isNamed);
Fallible<RestOfFile> loadRestOfFile(const RunRows &last, bool isNamed, const KnownList &known);
/// Loads a run, compared with the file `comparedWith` unless that is empty.
Fallible<RunRows> loadRun(RunFile &file, int number, const QString &comparedWith);

} // namespace batchfetch::ui
