#include "system/machine.h"

#include <QDirIterator>
#include <QFile>
#include <QNetworkInterface>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <fcntl.h>
#include <netdb.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <resolv.h>
#endif

namespace batchfetch {
namespace {

using AddressInfo = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

/// Returns an empty list if the system does not report its name servers.
QList<QHostAddress> nameServers()
{
    QList<QHostAddress> servers;
#ifdef __GLIBC__
    struct __res_state settings {};
    if (res_ninit(&settings) != 0)
        return servers;
    for (int i = 0; i < settings.nscount; ++i) {
        const void *ipv6 = settings._u._ext.nsaddrs[i];
        servers.emplaceBack(static_cast<const sockaddr *>(ipv6 ? ipv6 : &settings.nsaddr_list[i]));
    }
    res_nclose(&settings);
#endif
    return servers;
}

bool hasRouteToNameServer()
{
    const QList<QHostAddress> servers = nameServers();
    return servers.isEmpty() || std::ranges::any_of(servers, [](const QHostAddress &server) {
               return Machine().hasRoute(server, 53);
           });
}

Lookup::Status statusOfFailure(int code, int systemError, int resolverError)
{
    // Without descriptors glibc cannot read its settings, and says that the name does not exist.
    if (code == EAI_MEMORY || systemError == EMFILE || systemError == ENFILE || systemError == ENOMEM)
        return Lookup::Status::NoResources;
    // glibc also returns EAI_NONAME for an answer such as FORMERR, and only h_errno distinguishes the two.
    if ((code == EAI_NONAME || code == EAI_NODATA) && resolverError != NO_RECOVERY)
        return Lookup::Status::NoSuchName;
    return hasRouteToNameServer() ? Lookup::Status::Failed : Lookup::Status::Offline;
}

/// A route stays in the table when its link goes down, for example when a cable is unplugged.
bool isLinkUp(const QHostAddress &from, const QHostAddress &to)
{
    const bool staysHere = to.isLoopback() || from == to;
    bool isKnown = false;
    const QList<QNetworkInterface> links = QNetworkInterface::allInterfaces();
    for (const QNetworkInterface &link : links) {
        const QList<QNetworkAddressEntry> entries = link.addressEntries();
        const bool carriesIt =
            staysHere ? link.flags().testFlag(QNetworkInterface::IsLoopBack)
                      : std::ranges::any_of(entries, [&](const auto &entry) { return entry.ip() == from; });
        if (carriesIt && link.flags().testFlag(QNetworkInterface::IsRunning))
            return true;
        isKnown = isKnown || carriesIt;
    }
    return !isKnown;
}

Lookup lookUpFamily(const QString &name, int family, bool &isEmptyAnswer)
{
    // AI_ADDRCONFIG is not set, because an IPv6-only host would then seem not to exist on an IPv4 network.
    addrinfo hints{};
    hints.ai_family = family;
    hints.ai_socktype = SOCK_STREAM;
    const QByteArray ascii = name.toLatin1();
    addrinfo *first = nullptr;
    errno = 0;
    h_errno = 0;
    const int code = getaddrinfo(ascii.constData(), nullptr, &hints, &first);
    isEmptyAnswer = code == EAI_NODATA;
    if (code != 0)
        return {statusOfFailure(code, errno, h_errno)};

    const AddressInfo owner(first, freeaddrinfo);
    Lookup lookup{Lookup::Status::Found};
    for (const addrinfo *entry = first; entry; entry = entry->ai_next) {
        if (const QHostAddress address(entry->ai_addr); !lookup.addresses.contains(address))
            lookup.addresses.append(address);
    }
    return lookup;
}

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

Lookup Machine::lookUp(const QString &name) const
{
    bool isEmptyAnswer = false;
    Lookup lookup = lookUpFamily(name, AF_UNSPEC, isEmptyAnswer);
    // glibc reports an empty answer for one address family even if the query for the other has failed.
    for (const int family : {AF_INET, AF_INET6}) {
        if (isEmptyAnswer)
            lookup = lookUpFamily(name, family, isEmptyAnswer);
    }
    return lookup;
}

int descriptorsPerLookup()
{
    return std::max(1, static_cast<int>(nameServers().size()));
}

bool Machine::hasRoute(const QHostAddress &address, quint16 port) const
{
    addrinfo hints{};
    hints.ai_socktype = SOCK_DGRAM;
    hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    addrinfo *target = nullptr;
    if (getaddrinfo(address.toString().toLatin1().constData(), QByteArray::number(port).constData(), &hints,
                    &target) != 0)
        return true;
    const AddressInfo owner(target, freeaddrinfo);
    const int probe = socket(target->ai_family, SOCK_DGRAM, 0);
    if (probe < 0)
        return errno != EAFNOSUPPORT;
    // Connecting a datagram socket only asks the routing table.
    const bool connected = connect(probe, target->ai_addr, target->ai_addrlen) == 0;
    sockaddr_storage storage{};
    auto *own = static_cast<sockaddr *>(static_cast<void *>(&storage));
    socklen_t size = sizeof storage;
    getsockname(probe, own, &size);
    close(probe);
    return connected && isLinkUp(QHostAddress(own), address);
}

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

bool Machine::hasRoomForThread() const
{
    // Two are tried because the kernel may still count a thread for a moment after it has ended.
    return hasDescriptorsLeft() && threadsLeft(2) == 2;
}

qint64 Machine::memoryInUse() const
{
    return mappedBytes(1);
}

void releaseFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace batchfetch
