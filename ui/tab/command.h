#pragma once

namespace batchfetch::ui {

/// The actions that a button or a menu can ask a tab to perform.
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

} // namespace batchfetch::ui
