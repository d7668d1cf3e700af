#include "system/stop_signals.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>

namespace batchfetch {
namespace {

std::atomic<int> caughtSignal = 0;

void dieOf(int number)
{
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// A later signal ends a process that is stuck on a full pipe. One that comes at once is only an echo:
/// timeout(1) sends its signal twice.
void catchSignal(int number)
{
    static std::atomic<std::time_t> firstCaughtAt = 0;
    if (caughtSignal.exchange(number) == 0)
        firstCaughtAt = std::time(nullptr);
    else if (std::time(nullptr) - firstCaughtAt >= 2)
        dieOf(number);
}

} // namespace

void catchStopSignals()
{
    std::signal(SIGINT, catchSignal);
    std::signal(SIGTERM, catchSignal);
#ifdef SIGHUP
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
        std::signal(SIGHUP, catchSignal);
#endif
}

bool isAskedToStop()
{
    return caughtSignal != 0;
}

void leave(int exitCode)
{
    if (const int number = caughtSignal)
        dieOf(number);
    std::_Exit(exitCode);
}

} // namespace batchfetch
