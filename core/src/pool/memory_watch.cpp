#include "pool/memory_watch.h"

#include "support/logging.h"
#include "system/limits.h"

#include <QSet>

namespace batchfetch {
namespace {

// On loopback such a body grows by a gigabyte a second.
constexpr std::chrono::milliseconds memoryCheckInterval{25};
constexpr qint64 mostGrowth = qint64{192} * 1024 * 1024;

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
        suspect.leastMemory = std::min(suspect.leastMemory, inUse);
        known.insert(suspect.transfer);
    }
    for (const auto &[row, transfer] : m_transfers) {
        if (transfer->awaitsHeaders() && !known.contains(transfer))
            m_suspects.append({transfer, inUse});
    }
    if (m_suspects.isEmpty() || inUse - m_suspects.first().leastMemory < mostGrowth)
        return;

    qCDebug(poolLog) << "memory has grown to" << inUse << "bytes while" << m_suspects.size()
                     << "requests await headers";
    const auto measure = [this] {
        releaseFreeMemory();
        return m_machine.memoryInUse();
    };
    inUse = measure();
    // The growth began when the endless response did, so the latest request that has seen most of it is the
    // likeliest. Once its memory is back, the slow requests before it are spared.
    for (qsizetype place = m_suspects.size() - 1; place >= 0; --place) {
        if (inUse - m_suspects[place].leastMemory < mostGrowth / 2)
            continue;
        m_suspects.takeAt(place).transfer->interrupt([&] {
            const qint64 before = std::exchange(inUse, measure());
            return before - inUse >= mostGrowth / 4;
        });
    }
}

} // namespace batchfetch
