#pragma once

#include <batchfetch/fetch_pool.h>

#include "job/settings.h"

namespace batchfetch::ui {

inline constexpr qint64 keptBodyBytes = qint64{256} * 1024;

/// What the tabs of a window share. It must outlive them.
struct Workspace {
    FetchPool pool{maxProgramConcurrency};
    /// What is left of the memory for bodies.
    qint64 bodyAllowance = 200'000'000;
    /// Results that took longer than this are not thrown away unexported without asking.
    std::chrono::milliseconds worthAskingAfter = std::chrono::minutes(1);
};

} // namespace batchfetch::ui
