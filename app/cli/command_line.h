#pragma once

#include <run/export.h>
#include <run/list_sources.h>
#include <run/settings.h>

namespace batchfetch::cli {

enum ExitCode { AllPassed = 0, SomeBroken = 1, BadUsage = 2, SomeUnsure = 3 };

struct CommandLine {
    /// Set by --help and --version, which print it and do nothing else.
    QString reply;

    ListSources sources;
    Settings settings;

    /// Empty for standard output.
    QString output;
    ExportOptions report;
    bool quiet = false;
};

Fallible<CommandLine> parseCommandLine(const QStringList &arguments);

} // namespace batchfetch::cli
