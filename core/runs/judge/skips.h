#pragma once

#include "checks/checks.h"
#include "lists/url_list.h"

#include <vector>

namespace batchfetch {

/// The rows of a list that are not to be fetched, and why.
class Skips {
public:
    struct Reason {
        Judgement judgement;
        QString cause;
    };

    /// It looks at each of `indexes`, so it may take seconds.
    static std::shared_ptr<const Skips> among(const UrlList &list, const QList<qsizetype> &indexes,
                                              const Checks &checks);

    /// Null for a row that is to be fetched.
    [[nodiscard]] const Reason *reasonFor(qsizetype index) const;
    /// As BatchExtras::skipped.
    [[nodiscard]] std::vector<bool> rows() const { return {m_reasonOfRow.begin(), m_reasonOfRow.end()}; }

private:
    QList<Reason> m_reasons;
    /// From 1, and 0 for none. Empty if nothing is asked.
    std::vector<int> m_reasonOfRow;
};

} // namespace batchfetch
