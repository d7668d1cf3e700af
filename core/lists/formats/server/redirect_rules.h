#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// Collects a server's redirect rules as a list with an expected URL and an expected status for each row.
class RedirectRules {
public:
    /// With an empty target, only the status is checked.
    void add(const ListRow &source, const QString &target, const QString &status);
    /// A malformed rule becomes an invalid row, so that the user sees it.
    void addUnreadable(QStringView text, int line);
    /// Counts a rule that matches many URLs, or that applies only to some requests.
    void skipPattern() { ++m_patterns; }

    [[nodiscard]] bool isEmpty() const { return m_list.rows.isEmpty() && m_patterns == 0; }
    [[nodiscard]] bool isOverLimit() const { return m_list.rows.size() > maxListRows; }
    Fallible<UrlList> finish(const QStringList &notices);

private:
    UrlList m_list;
    qsizetype m_patterns = 0;
};

} // namespace batchfetch
