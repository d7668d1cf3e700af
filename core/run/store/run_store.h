#pragma once

#include <run/tally.h>

#include "store/record_packer.h"

namespace batchfetch {

/// Takes a run's records in the order in which they finish, and gives them back by their place in the input.
///
/// Records go in and come out by value, and readers pull them, so nothing outside holds on to one or queues
/// them, and nothing outside knows where they are kept. Only a digest of each has to be at hand.
///
/// A copy is cheap, sees nothing that is put later, and may be read in another thread.
class RunStore {
public:
    /// Takes the place of any earlier record of that row.
    void put(const RowRecord &record);
    [[nodiscard]] std::optional<RowRecord> record(qsizetype index) const;
    [[nodiscard]] std::optional<RowDigest> digest(qsizetype index) const;

    /// Says that no row before `index` will be asked for again, so that the store may let go of them.
    void forgetBefore(qsizetype index);

private:
    struct Slot {
        /// Empty if the row has no record.
        QByteArray packed;
        QByteArray body;
        RowDigest digest;
    };
    /// Made on first use. A put() after a copy duplicates one page, not the run.
    using Page = QList<Slot>;
    static constexpr qsizetype rowsPerPage = 256;

    [[nodiscard]] const Slot *find(qsizetype index) const;

    QList<Page> m_pages;
    qsizetype m_forgottenPages = 0;
    RecordPacker m_packer;
};

} // namespace batchfetch
