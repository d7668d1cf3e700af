#pragma once

#include <functional>

namespace batchfetch::ui {

/// What a button or a menu can ask of a tab.
enum class Command {
    Fetch,
    Preview,
    Cancel,
    FetchFailedAgain,
    FetchSelectedAgain,
    ExportAll,
    ExportShown,
    ExportUpdatedList,
    SaveRunAs,
    CompareWith,
    CopyAsCommand,
};

using CommandTest = std::function<bool(Command)>;

} // namespace batchfetch::ui
