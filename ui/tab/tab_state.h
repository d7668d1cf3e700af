#pragma once

#include "lists/parsed_list.h"
#include "results/results_model.h"
#include "runs/settings/settings.h"

namespace batchfetch::ui {

struct TabState {
    QString text;
    ListOptions choices;
    Settings settings;
    /// The columns from left to right. Those that are not listed have their default layout.
    QList<ColumnLayout> columns;
    QByteArray listSplitter;
    QByteArray detailsSplitter;
    /// An entry of RunFolder. It is empty if the tab has no file yet.
    QString runFile{};
    /// The number of the run whose list is `text`, or one of the constants below.
    int runOfText = textIsEdited;
    ListOrigin origin{};

    static constexpr int textIsEdited = 0;
    /// The list and the options are to be taken from the file's last run.
    static constexpr int textIsInFile = -1;

    friend bool operator==(const TabState &, const TabState &) = default;
};

} // namespace batchfetch::ui
