#include "runs/summary/remarks.h"

#include <algorithm>

namespace batchfetch {

void Remarks::add(qsizetype index, const RowDigest &row)
{
    if (row.titleKey != 0)
        m_titles.emplace_back(row.titleKey, index);
    if (row.isUntitled)
        m_untitled.append(index);
    if (row.isRepeat)
        m_repeats.append(index);
}

QList<qsizetype> Remarks::rowsWith(CauseId remark) const
{
    if (remark == "shared-title")
        return rowsWithSharedTitle();
    QList<qsizetype> rows = remark == "no-title" ? m_untitled : m_repeats;
    std::ranges::sort(rows);
    return rows;
}

QList<qsizetype> Remarks::rowsWithSharedTitle() const
{
    auto titles = m_titles;
    std::ranges::sort(titles);
    QList<qsizetype> rows;
    for (auto first = titles.cbegin(); first != titles.cend();) {
        const auto end = std::find_if(first, titles.cend(), [&](const auto &other) {
            return other.first >> RowDigest::urlBits != first->first >> RowDigest::urlBits;
        });
        // Rows that end at the same URL are one page.
        if (first->first != std::prev(end)->first)
            std::transform(first, end, std::back_inserter(rows),
                           [](const auto &each) { return each.second; });
        first = end;
    }
    std::ranges::sort(rows);
    return rows;
}

} // namespace batchfetch
