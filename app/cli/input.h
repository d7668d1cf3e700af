#pragma once

#include "command_line.h"

namespace batchfetch::cli {

/// Every URL, file and standard input that the command names, as one list with at least one row.
Fallible<UrlList> readInputs(const CommandLine &command);

/// Whether `path` is a file that the command reads, under any name.
bool isInput(const CommandLine &command, const QString &path);

} // namespace batchfetch::cli
