#pragma once

#include "base/url/password.h"
#include "lists/update/list_update.h"

namespace batchfetch::test {

/// Updates the text as if every row had a permanent redirect.
inline TextUpdate updateAllRows(const QString &text, const ListOptions &choices)
{
    const ParsedList reading = parseEditedList(text, choices);
    Replacements moves;
    for (const ListRow &row : reading.list->rows)
        moves.insert(displayUrl(row.url), "https://moved.test/?a=1&b=2,3");
    return updateText(text, reading, moves);
}

} // namespace batchfetch::test
