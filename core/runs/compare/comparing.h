#pragma once

#include "runs/run_rows.h"

namespace batchfetch {

/// The previous results of `list` in a run file, or in a CSV or JSON Lines export of any release. Blocks.
Fallible<Baseline> compareWith(const QString &path, const UrlList &list);

/// "Compared with run 3: 2 broke, 1 new, 40 same. 1 URL has left the list." Empty if they are not compared.
QString describeChanges(const RunRows &rows);
/// The last sentence of that. Empty if none has left.
QString describeDeparted(const Comparison &comparison);

} // namespace batchfetch
