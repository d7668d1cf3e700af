#pragma once

#include "base/cause.h"
#include "checks/checks.h"
#include "lists/url_list.h"

#include <vector>

/// What the list and the settings ask of each row before it is fetched.
namespace batchfetch {

/// Returns `ofAll`, with the row's own cells in place of the options that they override.
Expectations expectationsOf(const UrlList &list, qsizetype index, Expectations ofAll = {});

/// The rows of a list that are not to be fetched, and why.
class Skips {
public:
    struct Reason {
        CauseId cause;
        QString message;
    };

    /// It looks at each of `indexes`, so it may take seconds.
    static std::shared_ptr<const Skips> among(const UrlList &list, const QList<qsizetype> &indexes,
                                              const Checks &checks);

    /// Null for a row that is to be fetched.
    [[nodiscard]] const Reason *reasonFor(qsizetype index) const;

private:
    QList<Reason> m_reasons;
    /// From 1, and 0 for none. Empty if nothing is asked.
    std::vector<int> m_reasonOfRow;
};

} // namespace batchfetch
