#pragma once

#include "lists/parsed_list.h"
#include "lists/update/workbook_update.h"

namespace batchfetch {

/// Where each URL that has moved now lives, by the URL that was fetched as results show it.
using Moves = QHash<QString, QString>;

struct TextUpdate {
    QString text;
    /// The same changes, if the text is a sheet's.
    CellChanges cells{};
    /// The rows whose URL has moved, and those of them that have been changed.
    qsizetype moved = 0;
    qsizetype replaced = 0;
};

/// Changes each row's URL in its own place, and no other character. `reading` is that of `text`.
TextUpdate updateText(const QString &text, const ParsedList &reading, const Moves &moves);

} // namespace batchfetch
