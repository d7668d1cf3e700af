#pragma once

#include "command_line.h"

namespace batchfetch::cli {

/// Every URL, file and standard input that the command names, as one list with at least one row.
Fallible<UrlList> readInputs(const CommandLine &command);

/// Refuses an output that is a run file, or one that the command reads, under any name.
std::optional<Problem> checkOutput(const CommandLine &command);

} // namespace batchfetch::cli
