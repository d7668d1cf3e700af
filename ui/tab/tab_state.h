#pragma once

#include "lists/parsed_list.h"
#include "results/column_layout.h"
#include "runs/settings/settings.h"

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

} // namespace batchfetch::ui
