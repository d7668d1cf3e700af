#pragma once

#include "export/formats.h"
#include "lists/list_sources.h"
#include "runs/summary/summary.h"

#include <QCommandLineParser>

namespace batchfetch::cli {

enum ExitCode { AllPassed = 0, SomeBroken = 1, BadUsage = 2, SomeUnsure = 3 };

enum class Action { FetchList, Again, Resume, Report, ListRuns };

/// The flags for run files and for comparing.
struct RunFlags {
    Action action = Action::FetchList;
    /// This is empty only if the run is not saved.
    QString file;
    std::optional<int> number;
    int keptRuns = 0;
    QString compareWith;
    RowChoice redo;
    std::optional<RowChoice> only;
    std::optional<RowChoice> failOn;
    /// The arguments that a run does not store, which must be repeated to resume it.
    QStringList unstoredFlags;
};

struct CommandLine {
    /// The text for --help or --version. If it is set, the command prints it and exits.
    QString reply;

    /// It names lists only for Action::FetchList.
    ListSources sources;
    /// This includes flags that turn a default off, such as "no-inspect".
    Settings settings;
    RunFlags runs;
    bool dryRun = false;

    /// The path is empty for standard output.
    QString output;
    /// Its format is always set.
    ExportOptions report;
    /// The file for --update-list, if any.
    QString updatedList;
    bool annotates = false;
    Screen screen;
    bool quiet = false;
};

Fallible<CommandLine> parseCommandLine(const QStringList &arguments);

/// Fails if the flags cannot be combined.
Fallible<RunFlags> readRunFlags(const QCommandLineParser &parser);

/// Returns the command that resumes this run and writes the same report, quoted for a shell.
QString resumeCommand(const RunFlags &flags, const QStringList &more);

} // namespace batchfetch::cli
