#include "fetch/memory_watch.h"

#include "base/logging.h"
#include "system/machine.h"

#include <QSet>

namespace batchfetch {
namespace {

// On loopback such a body grows by a gigabyte a second.
constexpr std::chrono::milliseconds memoryCheckInterval{25};
constexpr qint64 maxGrowth = qint64{192} * 1024 * 1024;

} // namespace

MemoryWatch::MemoryWatch(const Machine &machine, const std::map<int, Transfer *> &transfers)
    : m_machine(machine), m_transfers(transfers)
{
    m_timer.callOnTimeout(this, &MemoryWatch::check);
}

void MemoryWatch::start()
{
    if (!m_timer.isActive())
        m_timer.start(memoryCheckInterval);
}

void MemoryWatch::check()
{
    if (m_transfers.empty())
        m_timer.stop();
    qint64 inUse = m_machine.memoryInUse();
    m_suspects.removeIf(
        [](const Suspect &suspect) { return !suspect.transfer || !suspect.transfer->awaitsHeaders(); });
    QSet<const Transfer *> known;
    for (Suspect &suspect : m_suspects) {
        suspect.minMemory = std::min(suspect.minMemory, inUse);
        known.insert(suspect.transfer);
    }
    for (const auto &[row, transfer] : m_transfers) {
        if (transfer->awaitsHeaders() && !known.contains(transfer))
            m_suspects.append({transfer, inUse});
    }
    if (m_suspects.isEmpty() || inUse - m_suspects.first().minMemory < maxGrowth)
        return;

    qCDebug(poolLog) << "memory has grown to" << inUse << "bytes while" << m_suspects.size()
                     << "requests await headers";
    const auto measure = [this] {
        releaseFreeMemory();
        return m_machine.memoryInUse();
    };
    inUse = measure();
    // The growth began with the endless response, so the newest request that has seen most of it is the
    // likeliest cause. Once the memory has been freed, the remaining requests are left alone.
    const qint64 floor = m_suspects.first().minMemory;
    QList<Suspect> inOrder(m_suspects.crbegin(), m_suspects.crend());
    std::stable_partition(inOrder.begin(), inOrder.end(),
                          [&](const Suspect &suspect) { return inUse - suspect.minMemory >= maxGrowth / 2; });
    m_suspects.clear();
    for (const Suspect &suspect : std::as_const(inOrder)) {
        if (inUse - floor < maxGrowth / 2) {
            // This request may hold the remaining memory, so it keeps the old baseline.
            m_suspects.prepend({suspect.transfer, floor});
            continue;
        }
        suspect.transfer->interrupt([&] {
            const qint64 before = std::exchange(inUse, measure());
            return before - inUse >= maxGrowth / 4;
        });
    }
}

} // namespace batchfetch
