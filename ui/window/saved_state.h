#pragma once

#include "results/column_layout.h"

#include <run/list_reading.h>
#include <run/settings.h>

namespace batchfetch::ui {

struct TabState {
    QString text;
    ListOptions choices;
    Settings settings;
    /// From left to right. Columns that are not named have their defaults.
    QList<ColumnLayout> columns;
    QByteArray listSplitter;
    QByteArray detailsSplitter;
    /// An entry of RunFolder. Empty for a tab that has none yet.
    QString runFile{};
    /// The number of the run whose list is `text`, or one of these.
    int runOfText = textIsEdited;
    ListOrigin origin{};

    static constexpr int textIsEdited = 0;
    /// The list and the options are to be those of the file's last run.
    static constexpr int textIsInFile = -1;

    friend bool operator==(const TabState &, const TabState &) = default;
};

/// What comes back at the next start.
struct SavedState {
    QByteArray geometry;
    int currentTab = 0;
    QList<TabState> tabs;
    QStringList recentFiles{};

    friend bool operator==(const SavedState &, const SavedState &) = default;
};

/// Leaves out passwords and headers.
QByteArray toJson(const SavedState &state);
/// Fails for damaged text and for a newer format.
Fallible<SavedState> stateFromJson(const QByteArray &json);

} // namespace batchfetch::ui
