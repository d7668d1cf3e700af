#pragma once

#include "runs/summary/digest.h"

#include <QSet>

namespace batchfetch {

/// Returns a hash of `subject`, with one of `url` in the lowest RowDigest::urlBits. It is the same in every
/// process, and so can be stored.
quint64 keyWithUrl(QStringView subject, QStringView url);

/// Returns the key of a permanent redirect's target and its old page. It is 0 for any other row, and for a
/// redirect to another spelling of the same page.
quint64 moveKeyOf(const RowRecord &record);

/// Finds the permanent redirects whose target several different pages share. Such pages have usually been
/// removed, and not moved.
class MergedMoves {
public:
    static QString reason();

    void add(quint64 moveKey);
    [[nodiscard]] bool has(quint64 moveKey) const;
    /// Returns the digest in the group that it belongs to, once all rows have been added.
    [[nodiscard]] RowDigest regrouped(RowDigest row) const;

private:
    QSet<quint64> m_keys;
    QHash<quint64, int> m_pagesOfTarget;
};

/// Applies MergedMoves to all rows of a run.
void regroupMergedMoves(QList<RowDigest> &rows);

/// Says why the row's permanent redirect is doubtful if that is its group, and otherwise returns an empty
/// string.
QString doubtOfRow(const RowRecord &record, const RowDigest &digest);

} // namespace batchfetch
