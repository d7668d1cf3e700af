#pragma once

#include "base/cause.h"
#include "checks/checks.h"
#include "checks/record.h"
#include "fetch/http/request_plan.h"
#include "lists/url_list.h"

#include <vector>

namespace batchfetch {

/// Returns `listWide`, with the row's own cells in place of the options that they override.
Expectations expectationsOf(const UrlList &list, qsizetype index, Expectations listWide = {});

Provenance provenanceOf(const UrlList &list, qsizetype index);
/// Returns nothing for a link that had a secret in it, and was found by an earlier batch.
std::optional<QString> urlToRequest(const UrlList &list, qsizetype index, const Checks &checks);

/// The rows of a list that are not to be fetched, and why.
class Skips {
public:
    struct Reason {
        [[nodiscard]] RowRecord recordFor(qsizetype index, const QString &url) const;

        CauseId cause;
        QString message;
    };

    /// The reason for a row whose URL has a secret that was masked when the row was stored.
    static Reason lackOfSecret();

    /// This checks each of `indexes`, and may take seconds.
    static std::shared_ptr<const Skips> among(const UrlList &list, const QList<qsizetype> &indexes,
                                              const Checks &checks);

    /// Returns null for a row that is to be fetched.
    [[nodiscard]] const Reason *reasonFor(qsizetype index) const;

private:
    QList<Reason> m_reasons;
    /// Each row's position in m_reasons, from 1, or 0 if it is fetched. It is empty if there are no rules.
    std::vector<int> m_reasonOfRow;
};

} // namespace batchfetch
