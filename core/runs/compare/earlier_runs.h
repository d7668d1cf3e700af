#pragma once

#include "runs/store/run_file.h"

namespace batchfetch {

/// For each row, the newest finding in any run of the file that was delivered. Its source is empty if there
/// is no such run.
Fallible<Baseline> compareWithRuns(const RunFile &file, const UrlList &list);

} // namespace batchfetch
