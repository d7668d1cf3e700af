#include "store/run_store.h"

namespace batchfetch {

void RunStore::put(const RowRecord &record)
{
    const qsizetype number = record.facts.index / rowsPerPage;
    Q_ASSERT(number >= m_forgottenPages);
    if (number >= m_pages.size())
        m_pages.resize(number + 1);
    Page &page = m_pages[number];
    if (page.isEmpty())
        page.resize(rowsPerPage);
    page[record.facts.index % rowsPerPage] = {m_packer.pack(record), record.facts.body,
                                              RowDigest::of(record)};
}

std::optional<RowRecord> RunStore::record(qsizetype index) const
{
    const Slot *slot = find(index);
    if (!slot)
        return std::nullopt;
    RowRecord record = m_packer.unpack(slot->packed);
    record.facts.body = slot->body;
    return record;
}

std::optional<RowDigest> RunStore::digest(qsizetype index) const
{
    const Slot *slot = find(index);
    return slot ? std::optional(slot->digest) : std::nullopt;
}

void RunStore::forgetBefore(qsizetype index)
{
    while (m_forgottenPages < std::min(index / rowsPerPage, m_pages.size()))
        m_pages[m_forgottenPages++] = Page();
}

const RunStore::Slot *RunStore::find(qsizetype index) const
{
    const qsizetype number = index / rowsPerPage;
    if (number >= m_pages.size() || m_pages[number].isEmpty())
        return nullptr;
    const Slot &slot = m_pages[number][index % rowsPerPage];
    return slot.packed.isEmpty() ? nullptr : &slot;
}

} // namespace batchfetch
