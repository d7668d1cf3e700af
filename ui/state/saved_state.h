#pragma once

#include "job/settings.h"
#include "model/list_reading.h"

namespace batchfetch::ui {

struct ColumnLayout {
    QString name;
    int width = 0;
    bool hidden = false;

    friend bool operator==(const ColumnLayout &, const ColumnLayout &) = default;
};

struct TabState {
    QString text;
    ListChoices choices;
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
