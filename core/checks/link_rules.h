#pragma once

#include <QtGlobal>

namespace batchfetch {

/// Says which further rows a run gets from the links on its pages.
struct LinkRules {
    [[nodiscard]] bool findsLinks() const { return readsListedPages || crawledRows > 0; }
    [[nodiscard]] bool isFound(qsizetype row) const { return listedRows >= 0 && row >= listedRows; }
    /// Whether the links of the row's page are read even if it is outside the scope of a crawl.
    [[nodiscard]] bool isAlwaysRead(qsizetype row) const
    {
        return row < crawledRows || (readsListedPages && !isFound(row));
    }

    /// The links on each page of the list become rows.
    bool readsListedPages = false;
    /// A crawl starts at each of the first rows.
    qsizetype crawledRows = 0;
    /// The number of rows that are the list's own. All later rows were found on pages. It is -1 until the
    /// list is complete, and if no links are to be found.
    qsizetype listedRows = -1;
};

} // namespace batchfetch
