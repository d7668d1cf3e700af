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

    friend bool operator==(const TabState &, const TabState &) = default;
};

/// What comes back at the next start.
struct SavedState {
    QByteArray geometry;
    int currentTab = 0;
    QList<TabState> tabs;

    friend bool operator==(const SavedState &, const SavedState &) = default;
};

/// Leaves out passwords and headers.
QByteArray toJson(const SavedState &state);
/// Fails for damaged text and for a newer format.
Fallible<SavedState> stateFromJson(const QByteArray &json);

} // namespace batchfetch::ui
