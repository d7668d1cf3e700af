#include "system/machine.h"

#include <qt_windows.h>

#include <psapi.h>

namespace batchfetch {

// Windows allows a process millions of handles, and as many threads as fit in memory.

int Machine::descriptorsLeft() const
{
    return 1'000'000;
}

bool Machine::hasDescriptorsLeft() const
{
    return true;
}

int Machine::threadsLeft(int wanted) const
{
    return wanted;
}

qint64 Machine::memoryInUse() const
{
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return static_cast<qint64>(counters.WorkingSetSize);
}

void releaseFreeMemory()
{
    HeapCompact(GetProcessHeap(), 0);
}

} // namespace batchfetch
