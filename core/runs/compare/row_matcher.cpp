#include "runs/compare/row_matcher.h"

#include "base/url/password.h"
#include "base/url/web_url.h"

namespace batchfetch {
namespace {

QString requestedOrText(const QString &typed)
{
    const auto url = parseUrl(typed);
    const QString key = url ? url->asSent() : displayUrl(typed);
    return key == typed ? typed : key; // Returning `typed` shares the list's memory.
}

} // namespace

RowMatcher::RowMatcher(const UrlList &list) : m_nextRowInGroup(list.rows.size(), none)
{
    std::vector<int> groupOfRow(list.rows.size());
    m_groupOfText.reserve(list.rows.size());
    for (auto row = static_cast<int>(list.rows.size()) - 1; row >= 0; --row) {
        const QString key = requestedOrText(list.rows[row].url);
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
}

void RowMatcher::beginOlderList()
{
    m_unmatchedOfGroup = m_firstOfGroup;
    m_removedUrls.clear();
}

std::optional<qsizetype> RowMatcher::match(const QString &url)
{
    int group = m_groupOfText.value(url, none);
    if (group == none) {
        const QString key = requestedOrText(url);
        group = m_groupOfText.value(key, none);
        if (group == none) {
            m_removedUrls.insert(key);
            return std::nullopt;
        }
    }
    const int row = m_unmatchedOfGroup[group];
    if (row == none)
        return std::nullopt;
    m_unmatchedOfGroup[group] = m_nextRowInGroup[row];
    return row;
}

} // namespace batchfetch
