#pragma once

#include "command_line.h"

namespace batchfetch::cli {

/// Every URL, file and standard input that the command names, as one list with at least one row.
Fallible<UrlList> readInputs(const CommandLine &command);

/// Refuses one file, under any name, in two roles that do not go together, and any run file as the output.
std::optional<Problem> checkFiles(const CommandLine &command);

} // namespace batchfetch::cli
