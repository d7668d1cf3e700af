#pragma once

#include "update/text_update.h"
#include "url/password.h"

namespace batchfetch::test {

/// As if every row had moved for good.
inline TextUpdate updateAllRows(const QString &text, const ListOptions &choices)
{
    const ListReading reading = readEditedList(text, choices);
    Moves moves;
    for (const ListRow &row : reading.list->rows)
        moves.insert(displayUrl(row.url), "https://moved.test/?a=1&b=2,3");
    return updateText(text, reading, moves);
}

} // namespace batchfetch::test
