#pragma once

#include "export/export.h"
#include "lists/list_sources.h"
#include "runs/row_choice.h"

namespace batchfetch::cli {

enum ExitCode { AllPassed = 0, SomeBroken = 1, BadUsage = 2, SomeUnsure = 3 };

enum class Action { FetchList, Again, Resume, Report, ListRuns };

/// The flags that are about run files and comparing.
struct RunFlags {
    Action action = Action::FetchList;
    /// Empty only for a list that is not saved.
    QString file;
    std::optional<int> number;
    int keptRuns = 0;
    QString compareWith;
    RowChoice redo;
    std::optional<RowChoice> only;
    std::optional<RowChoice> failOn;
    /// Those of the flags given that a run does not store, as arguments.
    QStringList unstoredFlags;
};

struct CommandLine {
    /// Set by --help and --version, which print it and do nothing else.
    QString reply;

    /// It has names only with Action::FetchList.
    ListSources sources;
    QStringList sitemaps;
    Settings settings;
    /// Those of defaultSettings() that a flag turns off.
    QStringList turnedOff;
    RunFlags runs;
    bool dryRun = false;

    /// Empty for standard output.
    QString output;
    ExportOptions report;
    bool quiet = false;
};

Fallible<CommandLine> parseCommandLine(const QStringList &arguments);

} // namespace batchfetch::cli
