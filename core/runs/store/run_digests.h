#pragma once

#include "runs/summary/tally.h"

#include <QBitArray>

namespace batchfetch {

/// What is at hand about all rows of a run, without a look at their records.
struct RunDigests {
    QList<RowDigest> rows;
    /// Which of them have a record.
    QBitArray recorded;
    /// What RowDigest::host counts among.
    QStringList hosts;

    [[nodiscard]] Tally tally() const
    {
        Tally all;
        for (const RowDigest &row : rows)
            all.add(row);
        return all;
    }
};

} // namespace batchfetch
