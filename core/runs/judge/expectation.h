#pragma once

#include "checks/checks.h"
#include "checks/page/page_reader.h"
#include "lists/url_list.h"

namespace batchfetch {

/// `ofAll`, with the row's cells in the place of the flags.
Expectations expectationsOf(const UrlList &list, qsizetype index, Expectations ofAll = {});

/// A sentence on each cell that cannot be read as what it should be. Empty if there is none.
QString whyUnreadable(const Expectations &expected, const QString &rowUrl);

/// An expectation that a response has not been seen to meet.
struct Miss {
    enum class Kind {
        Map,        ///< Of the URL or the status.
        Answer,     ///< Of anything else that a refusal, such as a 429, says nothing about.
        Connection, ///< It holds whatever the status.
        Undecided,
    };

    Kind kind;
    /// The code in reports.
    QString cause;
    /// What was expected, and what came.
    QString sentence;
};

/// `expected` must be readable. `page` is needed only by those that are about the page.
QList<Miss> missesOf(const Expectations &expected, const FetchResult &response, const Page *page);

/// Whether the last status of a response is one that the row is expected to end with.
bool endsWithExpectedStatus(const Expectations &expected, const FetchResult &response);

} // namespace batchfetch
