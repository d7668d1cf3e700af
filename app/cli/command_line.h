#pragma once

#include "export/formats.h"
#include "lists/list_sources.h"
#include "runs/summary/summary.h"

#include <QCommandLineParser>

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
    /// A flag that turns a default off is here too, as in "no-inspect".
    Settings settings;
    RunFlags runs;
    bool dryRun = false;

    /// Empty for standard output.
    QString output;
    /// Its format is always set.
    ExportOptions report;
    Screen screen;
    bool quiet = false;
};

Fallible<CommandLine> parseCommandLine(const QStringList &arguments);

/// Refuses flags that do not go together.
Fallible<RunFlags> readRunFlags(const QCommandLineParser &parser);

/// The command that goes on with this run and writes the same report, quoted for a shell.
QString resumeCommand(const RunFlags &flags);

} // namespace batchfetch::cli
