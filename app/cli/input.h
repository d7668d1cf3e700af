#pragma once

#include "command_line.h"

namespace batchfetch::cli {

/// Every URL, file, standard input and sitemap that the command names, as one list with at least one row. The
/// time that sitemaps take comes off the batch's in `settings`.
Fallible<UrlList> readInputs(const CommandLine &command, RunSettings &settings);

/// Refuses one file, under any name, in two roles that do not go together, and any run file as the output.
std::optional<Problem> checkFiles(const CommandLine &command);

} // namespace batchfetch::cli
