#include "fetch/http/resource_budget.h"

#include "base/logging.h"
#include "base/text.h"

#include <algorithm>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr int maxSparePerLane = 16;
constexpr int reservedThreads = 8;
constexpr auto threadCheckLifetime = 100ms;

/// Lanes have priority, except for a share that is reserved for their lookups.
int lanesWithin(int room, int perLane, int forLookups)
{
    return (room - std::min(forLookups, std::max(1, room / 8))) / perLane;
}

} // namespace

void ResourceBudget::plan(Demand demand, int runningLookups)
{
    if (demand.lanes <= m_granted.lanes && demand.lookups <= m_granted.lookups &&
        (!demand.savesBodies || m_granted.savesBodies))
        return;
    // A lane needs one descriptor for its thread's event loop, one for its socket and one for a body file.
    const int perLane = demand.savesBodies ? 3 : 2;
    const int perLookup = descriptorsPerLookup();
    int descriptors = m_machine.descriptorsLeft() + 2 * m_threadsTaken + m_socketsTaken + runningLookups;
    descriptors -= std::clamp(descriptors / 8, 12, 64);
    const int wanted = demand.lanes + demand.lookups;
    const int ours = m_threadsTaken + runningLookups;
    const int threads =
        ours + m_machine.threadsLeft(std::max(0, wanted - ours) + reservedThreads) - reservedThreads;

    const int byDescriptors = lanesWithin(descriptors, perLane, demand.lookups * perLookup);
    const int byThreads = lanesWithin(threads, 1, demand.lookups);
    const int lanes = std::max(1, std::min({demand.lanes, byDescriptors, byThreads}));
    descriptors -= lanes * perLane;
    // Lookups that hang could use any number of descriptors, so some are reserved for idle connections.
    const int forLookups = descriptors - std::min(descriptors / 4, lanes * maxSparePerLane);
    const int lookups = std::max(1, std::min({demand.lookups, forLookups / perLookup, threads - lanes}));

    m_granted = {lanes, lookups, demand.savesBodies};
    m_spareSockets = std::min(descriptors - lookups * perLookup, lanes * maxSparePerLane);
    m_isShortOfThreads = threads < wanted;
    m_shortage.clear();
    if (lanes < demand.lanes)
        m_shortage = byDescriptors <= byThreads ? Text::tr("open files") : Text::tr("threads or memory");
    qCDebug(poolLog) << "there is room for" << lanes << "lanes," << lookups << "lookups and" << m_spareSockets
                     << "idle connections";
}

void ResourceBudget::narrowTo(int lanes)
{
    m_granted.lanes = std::max(1, std::min(lanes, m_granted.lanes));
    m_granted.lookups = std::min(m_granted.lookups, m_granted.lanes);
    m_spareSockets = 0;
    m_isShortOfThreads = true;
    m_shortage = Text::tr("open files, threads or memory");
}

bool ResourceBudget::takeThread()
{
    // Probing for a thread is slow, so it is done only now and then unless threads are scarce.
    const bool triesThread = m_isShortOfThreads || m_threadCheck.hasExpired();
    if (!(triesThread ? m_machine.hasRoomForThread() : m_machine.hasDescriptorsLeft()))
        return false;
    if (triesThread)
        m_threadCheck.setRemainingTime(threadCheckLifetime);
    ++m_threadsTaken;
    return true;
}

bool ResourceBudget::takeSocket()
{
    if (m_socketsTaken >= m_spareSockets)
        return false;
    ++m_socketsTaken;
    return true;
}

int ResourceBudget::maxOriginsBeforeNewTls() const
{
    // An idle TLS connection holds 150 KB, but closing connections restarts the lane's thread, which is slow.
    constexpr int maxInPool = 256;
    constexpr int minPerLane = 6;
    return std::max(minPerLane, maxInPool / std::max(1, m_threadsTaken));
}

void ResourceBudget::giveBack(int sockets)
{
    --m_threadsTaken;
    m_socketsTaken -= sockets;
}

} // namespace batchfetch
