#pragma once

#include "tab/input_tracker.h"

namespace batchfetch::ui {

/// The parts of a tab that its helper classes work on. They outlive every use by those helpers.
struct TabParts {
    ListPanel &list;
    OptionsForm &options;
    InputTracker &inputTracker;
    TabRuns &runs;
};

} // namespace batchfetch::ui
