#pragma once

#include "lists/update/workbook_update.h"

namespace batchfetch {

/// Maps old URLs to new URLs. An old URL is written as displayUrl() shows the URL that was fetched.
using Replacements = QHash<QString, QString>;

struct TextUpdate {
    QString text;
    /// If the text is a sheet, these are the changes to make in the workbook.
    CellChanges cells{};
    /// The number of rows that have a replacement.
    qsizetype moved = 0;
    /// Has a bit for each row of the list, which is set if its URL was changed.
    QBitArray replaced{};
};

/// Replaces each row's URL where it appears, and changes nothing else. `reading` must be the parsed `text`.
TextUpdate updateText(const QString &text, const ParsedList &reading, const Replacements &replacements);

} // namespace batchfetch
