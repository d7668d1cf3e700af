#include "system/process.h"

#include <QByteArray>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace batchfetch {
namespace {

constexpr auto noGlib = "QT_NO_GLIB";

/// Returns the user's value of the variable. It must first be called before we change it.
const QByteArray &usersNoGlib()
{
    static const QByteArray value = qgetenv(noGlib);
    return value;
}

std::atomic<int> caughtSignal = 0;

void raiseWithDefaultAction(int number)
{
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// A second signal ends a process that is stuck on a full pipe. One that follows at once is ignored, because
/// timeout(1) sends its signal twice.
void catchSignal(int number)
{
    static std::atomic<std::time_t> firstCaughtAt = 0;
    if (caughtSignal.exchange(number) == 0)
        firstCaughtAt = std::time(nullptr);
    else if (std::time(nullptr) - firstCaughtAt >= 2)
        raiseWithDefaultAction(number);
}

} // namespace

void tuneProcess()
{
    // This affects event loops that are created later, as every lane's is. GLib makes a request 25% slower.
    if (usersNoGlib().isEmpty())
        qputenv(noGlib, "1");
    // The usual soft limit is too low for hundreds of lookups that each wait for several name servers.
    constexpr rlim_t enoughDescriptors = 4096;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < enoughDescriptors) {
        limit.rlim_cur = std::min(enoughDescriptors, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
#ifdef __GLIBC__
    // glibc would otherwise reserve 64 MiB of a limited address space for the heap of every thread.
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void withUsersEnvironment(const std::function<void()> &startProgram)
{
    // Qt treats an empty value as unset. Removing it would move the environment while other threads read it.
    const QByteArray ours = qgetenv(noGlib);
    qputenv(noGlib, usersNoGlib());
    startProgram();
    qputenv(noGlib, ours);
}

void catchStopSignals()
{
    std::signal(SIGINT, catchSignal);
    std::signal(SIGTERM, catchSignal);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
        std::signal(SIGHUP, catchSignal);
}

bool isAskedToStop()
{
    return caughtSignal != 0;
}

void exitProcess(int exitCode)
{
    if (const int number = caughtSignal)
        raiseWithDefaultAction(number);
    std::_Exit(exitCode);
}

} // namespace batchfetch
