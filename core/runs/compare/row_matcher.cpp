#include "runs/compare/row_matcher.h"

#include "base/url/password.h"
#include "base/url/web_url.h"

#include <array>

namespace batchfetch {

QString keyOfUrl(const QString &typed)
{
    const auto url = parseUrl(typed);
    const QString key = url ? QString(url->asSent() + fragmentOf(typed)) : displayUrl(typed);
    return key == typed ? typed : key; // Returning `typed` shares the list's memory.
}

RowMatcher::RowMatcher(const UrlList &list) : m_nextRowInGroup(list.rows.size(), none)
{
    std::vector<int> groupOfRow(list.rows.size());
    m_groupOfText.reserve(list.rows.size());
    for (auto row = static_cast<int>(list.rows.size()) - 1; row >= 0; --row) {
        const QString key = keyOfUrl(list.rows[row].url);
        int group = m_groupOfText.value(key, none);
        if (group == none) {
            group = static_cast<int>(m_firstOfGroup.size());
            m_groupOfText.insert(key, group);
            m_firstOfGroup.push_back(none);
        }
        groupOfRow[row] = group;
        m_nextRowInGroup[row] = std::exchange(m_firstOfGroup[group], row);
    }
    // An export may have only the text of a row, such as a path without its base URL.
    for (qsizetype row = 0; row < list.rows.size(); ++row) {
        if (const QString text = displayUrl(list.rows[row].typed); !m_groupOfText.contains(text))
            m_groupOfText.insert(text, groupOfRow[row]);
    }
    for (auto row = list.rows.size() - 1; row >= 0; --row) {
        if (const QString url = list.rows[row].url; url.contains(u'#'))
            m_groupWithFragment.insert(keyOfUrl(url).section(u'#', 0, 0), groupOfRow[row]);
    }
}

void RowMatcher::beginOlderList()
{
    m_unmatchedOfGroup = m_firstOfGroup;
    m_removedUrls.clear();
}

std::optional<qsizetype> RowMatcher::match(const QString &url)
{
    const int group = m_groupOfText.value(url, none);
    if (const auto row = takeRowOf(group))
        return row;
    const QString key = keyOfUrl(url);
    const std::array groups{m_groupOfText.value(key, none), m_groupWithFragment.value(key, none),
                            startsWithHttp(key) ? m_groupOfText.value(key.section(u'#', 0, 0), none) : none};
    for (const int other : groups) {
        if (const auto row = takeRowOf(other))
            return row;
    }
    if (group == none && std::ranges::max(groups) == none)
        m_removedUrls.insert(key);
    return std::nullopt;
}

std::optional<qsizetype> RowMatcher::takeRowOf(int group)
{
    if (group == none || m_unmatchedOfGroup[group] == none)
        return std::nullopt;
    int &row = m_unmatchedOfGroup[group];
    return std::exchange(row, m_nextRowInGroup[row]);
}

} // namespace batchfetch
