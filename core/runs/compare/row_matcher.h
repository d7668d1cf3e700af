#pragma once

#include "lists/url_list.h"

#include <QHash>
#include <QSet>

#include <optional>
#include <vector>

namespace batchfetch {

/// Identifies a row across runs: the URL that is requested, or the row's text if it is not a URL. It has the
/// fragment, since rows with different anchors can have different verdicts.
QString keyOfUrl(const QString &typed);

/// Matches the rows of older lists to those of a new one, by the URL that is requested, or by their text if
/// they are not URLs. Two different fragments never match. Duplicate rows are matched in order.
class RowMatcher {
public:
    explicit RowMatcher(const UrlList &list);

    /// Call this before the first row of each older list.
    void beginOlderList();
    /// Returns the index in the new list that matches the older list's next row.
    std::optional<qsizetype> match(const QString &url);
    /// Returns the number of distinct URLs in the current older list that had no match.
    [[nodiscard]] qsizetype removedUrls() const { return m_removedUrls.size(); }

private:
    static constexpr int none = -1;

    std::optional<qsizetype> takeRowOf(int group);

    /// Rows that request the same URL form a group. The keys are that URL and the rows' own texts, so that an
    /// unchanged list is parsed only once.
    QHash<QString, int> m_groupOfText;
    /// For each URL that the list has with a fragment, the first such group.
    QHash<QString, int> m_groupWithFragment;
    std::vector<int> m_firstOfGroup;
    std::vector<int> m_nextRowInGroup;
    std::vector<int> m_unmatchedOfGroup;
    QSet<QString> m_removedUrls;
};

} // namespace batchfetch
