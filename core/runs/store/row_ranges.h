#pragma once

#include <QList>
#include <QVariantList>

namespace batchfetch {

/// Rows that follow each other, counted from 0.
struct RowRange {
    qsizetype first = 0;
    qsizetype last = 0;

    [[nodiscard]] qsizetype size() const { return last - first + 1; }
    /// For `run = ? AND "index" BETWEEN ? AND ?`. The file counts from 1, as exports do.
    [[nodiscard]] QVariantList boundIn(int run) const { return {run, qint64{first + 1}, qint64{last + 1}}; }
};

/// The same rows in the same order, so that those in input order take one query.
inline QList<RowRange> rangesOf(const QList<qsizetype> &indexes)
{
    QList<RowRange> ranges;
    for (const qsizetype index : indexes) {
        if (!ranges.isEmpty() && ranges.last().last + 1 == index)
            ++ranges.last().last;
        else
            ranges.append({index, index});
    }
    return ranges;
}

} // namespace batchfetch
