#pragma once

#include "tab/tab_state.h"

namespace batchfetch::ui {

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
