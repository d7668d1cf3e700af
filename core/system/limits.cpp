#include "system/limits.h"

#include <QDirIterator>
#include <QFile>

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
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

/// A field of /proc/self/statm, or 0 where there is none.
qint64 mappedBytes(int field)
{
    QFile statistics(QStringLiteral("/proc/self/statm"));
    if (!statistics.open(QIODevice::ReadOnly))
        return 0;
    return statistics.readAll().split(' ').value(field).toLongLong() * sysconf(_SC_PAGESIZE);
}

} // namespace

int freeDescriptors()
{
    constexpr qint64 plenty = 1'000'000;
    qint64 left = std::min(softLimit(RLIMIT_NOFILE).value_or(plenty), plenty);
    for (QDirIterator open(QStringLiteral("/dev/fd"), QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
         open.hasNext(); open.next())
        --left;
    return canOpenDescriptors() ? static_cast<int>(std::max<qint64>(left, 0)) : 0;
}

bool canOpenDescriptors()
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

void raiseDescriptorLimit()
{
    constexpr rlim_t enough = 4096;
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < enough) {
        limit.rlim_cur = std::min(enough, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

qint64 residentMemory()
{
    return mappedBytes(1);
}

void releaseFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::optional<qint64> freeAddressSpace()
{
    std::optional<qint64> least;
    // Stacks count as data.
    for (const auto &[resource, field] : {std::pair<int, int>(RLIMIT_AS, 0), {RLIMIT_DATA, 5}}) {
        if (const auto limit = softLimit(resource)) {
            const qint64 left = std::max<qint64>(0, *limit - mappedBytes(field));
            least = std::min(left, least.value_or(left));
        }
    }
    return least;
}

void economiseOnAddressSpace()
{
#ifdef __GLIBC__
    if (softLimit(RLIMIT_AS))
        mallopt(M_ARENA_MAX, 1);
#endif
}

} // namespace batchfetch
