#pragma once

#include "lists/url_list.h"

namespace batchfetch {

/// Gathers a server's redirect rules as a redirect map.
class RedirectRules {
public:
    RedirectRules();

    /// An empty target expects only the status.
    void add(const QString &source, const QString &target, const QString &status, int line);
    /// A line that is meant as a rule, but cannot be read as one, keeps a row.
    void addUnreadable(QStringView text, int line);
    /// A rule that stands for many URLs, or holds only for some requests.
    void skipPattern() { ++m_patterns; }

    [[nodiscard]] bool isOverfull() const { return m_list.rows.size() > maxListRows; }
    Fallible<UrlList> finish(const QStringList &notices);

private:
    void addRow(const ListRow &row, const QString &target, const QString &status);

    UrlList m_list;
    qsizetype m_patterns = 0;
};

/// Whether over half of the first lines that are no comments are `fitting`.
bool mostLinesFit(QStringView text, const std::function<bool(const QString &)> &fitting);

} // namespace batchfetch
