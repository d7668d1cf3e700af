#pragma once

#include "lists/url_list.h"

#include <QHash>
#include <QSet>

#include <optional>
#include <vector>

namespace batchfetch {

/// Finds the rows of older lists in a new one: by the URL that is requested, however it was typed, and by
/// their text if they are no URL. The second of two equal rows finds the second.
class RowMatcher {
public:
    explicit RowMatcher(const UrlList &list);

    /// Before the rows of each older list.
    void beginOlderList();
    /// The place in the new list of the older list's next row.
    std::optional<qsizetype> match(const QString &url);
    /// How many different URLs of this older list so far are not in the new one.
    [[nodiscard]] qsizetype departed() const { return m_departed.size(); }

private:
    static constexpr int none = -1;

    /// Rows that request the same make a group. Both that URL and the rows' own texts lead to it, so that a
    /// list that has not changed is parsed only once.
    QHash<QString, int> m_groupOfText;
    std::vector<int> m_firstOfGroup;
    std::vector<int> m_nextInGroup; // by row
    std::vector<int> m_unmatchedOfGroup;
    QSet<QString> m_departed;
};

} // namespace batchfetch
