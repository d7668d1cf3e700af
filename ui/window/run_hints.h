#pragma once

#include "window/tab_runs.h"

namespace batchfetch::ui {

/// What the line under a finished run's results says. May be empty.
QString hintFor(const TabRuns &runs, const QString &optionsOfFile);

} // namespace batchfetch::ui
