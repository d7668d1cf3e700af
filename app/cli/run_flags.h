#pragma once

#include "command_line.h"

class QCommandLineParser;

namespace batchfetch::cli {

/// Refuses flags that do not go together.
Fallible<RunFlags> readRunFlags(const QCommandLineParser &parser);

/// The command that goes on with this run and writes the same report, quoted for a shell.
QString resumeCommand(const RunFlags &flags);

} // namespace batchfetch::cli
