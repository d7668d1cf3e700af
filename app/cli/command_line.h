#pragma once

#include "job/settings.h"
#include "list/url_list.h"

namespace batchfetch::cli {

enum ExitCode { AllPassed = 0, SomeBroken = 1, BadUsage = 2, SomeUnsure = 3 };

enum class Format { Table, Csv, JsonLines };

struct CommandLine {
    /// Set by --help and --version, which print it and do nothing else.
    QString reply;

    /// URLs, files and "-". Never empty.
    QStringList inputs;
    QString encoding;
    ListOptions list;
    Settings settings;

    /// Empty for standard output.
    QString output;
    Format format = Format::Csv;
    QStringList columns;
    bool byteOrderMark = false;
    bool dryRun = false;
    bool quiet = false;
};

Fallible<CommandLine> parseCommandLine(const QStringList &arguments);

} // namespace batchfetch::cli
