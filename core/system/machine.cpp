#include "system/machine.h"

#include "system/limits.h"
#include "system/threads.h"

#include <QDateTime>

namespace batchfetch {

Lookup Machine::lookUp(const QString &name) const
{
    return lookUpName(name);
}

bool Machine::hasRoute(const QHostAddress &address, quint16 port) const
{
    return hasRouteTo(address, port);
}

int Machine::descriptorsLeft() const
{
    return freeDescriptors();
}

bool Machine::hasDescriptorsLeft() const
{
    return canOpenDescriptors();
}

int Machine::threadsLeft(int wanted) const
{
    if (const auto space = freeAddressSpace()) {
        // Half of it is left for rows and bodies.
        const qint64 stacks = *space / 2 / static_cast<qint64>(threadStackSize());
        wanted = static_cast<int>(std::min<qint64>(wanted, stacks));
    }
    return startableThreads(wanted);
}

bool Machine::hasRoomForThread() const
{
    // Two, since the kernel may still count them for a moment after they have ended.
    return hasDescriptorsLeft() && threadsLeft(2) == 2;
}

qint64 Machine::memoryInUse() const
{
    return residentMemory();
}

std::chrono::milliseconds Machine::wallClock() const
{
    return std::chrono::milliseconds(QDateTime::currentMSecsSinceEpoch());
}

} // namespace batchfetch
