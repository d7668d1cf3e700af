#include "system/machine.h"

#include <QDirIterator>
#include <QFile>

#include <algorithm>
#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach/mach.h>
#endif

namespace batchfetch {
namespace {

std::optional<qint64> softLimit(int resource)
{
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return std::nullopt;
    return static_cast<qint64>(limit.rlim_cur);
}

/// Returns a field of /proc/self/statm in bytes, or 0 if that file does not exist.
qint64 mappedBytes(int field)
{
    QFile statistics(QStringLiteral("/proc/self/statm"));
    if (!statistics.open(QIODevice::ReadOnly))
        return 0;
    return statistics.readAll().split(' ').value(field).toLongLong() * sysconf(_SC_PAGESIZE);
}

/// How many thread stacks fit in half of the free address space. The other half is left for rows and bodies.
qint64 stacksThatFit()
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    std::size_t stackSize = 0;
    pthread_attr_getstacksize(&attributes, &stackSize);
    pthread_attr_destroy(&attributes);
    qint64 space = std::numeric_limits<qint64>::max();
    // Stacks count towards the data limit too.
    for (const auto &[resource, field] : {std::pair<int, int>(RLIMIT_AS, 0), {RLIMIT_DATA, 5}}) {
        if (const auto limit = softLimit(resource))
            space = std::clamp<qint64>(*limit - mappedBytes(field), 0, space);
    }
    return space / 2 / static_cast<qint64>(stackSize);
}

void *passGate(void *gate)
{
    const std::lock_guard lock(*static_cast<std::mutex *>(gate));
    return nullptr;
}

} // namespace

int Machine::descriptorsLeft() const
{
    constexpr qint64 plenty = 1'000'000;
    qint64 left = std::min(softLimit(RLIMIT_NOFILE).value_or(plenty), plenty);
    for (QDirIterator open(QStringLiteral("/dev/fd"), QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
         open.hasNext(); open.next())
        --left;
    return hasDescriptorsLeft() ? static_cast<int>(std::max<qint64>(left, 0)) : 0;
}

bool Machine::hasDescriptorsLeft() const
{
    std::array<int, 3> opened{};
    for (int &descriptor : opened)
        descriptor = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const bool ranOut = opened.back() < 0 && (errno == EMFILE || errno == ENFILE);
    for (const int descriptor : opened) {
        if (descriptor >= 0)
            close(descriptor);
    }
    return !ranOut;
}

int Machine::threadsLeft(int wanted) const
{
    wanted = static_cast<int>(std::min<qint64>(wanted, stacksThatFit()));
    std::mutex gate;
    std::vector<pthread_t> threads;
    threads.reserve(wanted);
    {
        const std::lock_guard closed(gate);
        pthread_t thread{};
        while (std::ssize(threads) < wanted && pthread_create(&thread, nullptr, passGate, &gate) == 0)
            threads.push_back(thread);
    }
    for (const pthread_t thread : threads)
        pthread_join(thread, nullptr);
    return static_cast<int>(threads.size());
}

qint64 Machine::memoryInUse() const
{
#ifdef __APPLE__
    mach_task_basic_info facts{};
    mach_msg_type_number_t size = MACH_TASK_BASIC_INFO_COUNT;
    task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&facts), &size);
    return static_cast<qint64>(facts.resident_size);
#else
    return mappedBytes(1);
#endif
}

void releaseFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace batchfetch
