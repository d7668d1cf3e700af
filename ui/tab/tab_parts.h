#pragma once

#include "tab/list_of_run.h"

namespace batchfetch::ui {

/// What the helpers of a page work on. All of it outlives their use of it.
struct TabParts {
    ListPanel &list;
    OptionsForm &options;
    ListOfRun &listOfRun;
    TabRuns &runs;
};

} // namespace batchfetch::ui
