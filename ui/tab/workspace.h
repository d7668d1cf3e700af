#pragma once

#include "input/recent_files.h"
#include "runs/run_rows.h"

#include <batchfetch/run.h>

namespace batchfetch::ui {

/// What the tabs of a window share. It must outlive them.
struct Workspace {
    FetchPool pool{maxProgramConcurrency};
    BodyAllowance bodies{.perBody = qint64{256} * 1024, .left = 200'000'000, .reserve = 160'000'000};
    /// Results that took longer than this are not thrown away unexported without asking.
    std::chrono::milliseconds worthAskingAfter = std::chrono::minutes(1);
    RecentFiles recentFiles;
};

} // namespace batchfetch::ui
