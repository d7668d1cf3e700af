#pragma once

#include <run/run_file.h>

namespace batchfetch {

/// For each row, the newest finding in any run of the file. Its source is empty if the file has no runs.
Fallible<Baseline> compareWithRuns(const RunFile &file, const UrlList &list);

} // namespace batchfetch
