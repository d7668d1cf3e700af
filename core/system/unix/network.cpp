#include "system/network.h"

#include <algorithm>
#include <array>
#include <memory>

#include <netdb.h>
#include <netinet/in.h>
#include <resolv.h>
#include <sys/socket.h>
#include <unistd.h>

namespace batchfetch {
namespace {

using AddressInfo = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

/// Whether a name server has really denied the name, after getaddrinfo() has said so.
bool isDenied([[maybe_unused]] const QByteArray &name)
{
#ifdef __APPLE__
    // macOS says the same after a timeout or a server's failure, so the name server is asked directly.
    struct __res_state resolver {};
    if (res_ninit(&resolver) != 0)
        return false;
    constexpr int internetClass = 1;
    constexpr int addressRecord = 1;
    std::array<unsigned char, 512> answer{};
    const bool isAnswered = res_nquery(&resolver, name.constData(), internetClass, addressRecord,
                                       answer.data(), answer.size()) >= 0;
    const int error = resolver.res_h_errno;
    res_ndestroy(&resolver);
    return !isAnswered && (error == HOST_NOT_FOUND || error == NO_DATA);
#else
    // glibc also returns EAI_NONAME for an answer such as FORMERR, and only h_errno distinguishes the two.
    return h_errno != NO_RECOVERY;
#endif
}

Lookup::Status statusOfFailure(int code, const QByteArray &name)
{
    // Without descriptors glibc cannot read its settings, and says that the name does not exist.
    if (code == EAI_MEMORY || errno == EMFILE || errno == ENFILE || errno == ENOMEM)
        return Lookup::Status::NoResources;
    return (code == EAI_NONAME || code == EAI_NODATA) && isDenied(name) ? Lookup::Status::NoSuchName
                                                                        : Lookup::Status::Failed;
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
        return {statusOfFailure(code, ascii)};

    const AddressInfo owner(first, freeaddrinfo);
    Lookup lookup{Lookup::Status::Found};
    for (const addrinfo *entry = first; entry; entry = entry->ai_next) {
        if (const QHostAddress address(entry->ai_addr); !lookup.addresses.contains(address))
            lookup.addresses.append(address);
    }
    return lookup;
}

} // namespace

Lookup askResolver(const QString &name)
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

std::optional<QList<QHostAddress>> nameServers()
{
    QList<QHostAddress> servers;
#ifdef __GLIBC__
    struct __res_state settings {};
    if (res_ninit(&settings) != 0)
        return std::nullopt;
    for (int i = 0; i < settings.nscount; ++i) {
        const void *ipv6 = settings._u._ext.nsaddrs[i];
        servers.emplaceBack(static_cast<const sockaddr *>(ipv6 ? ipv6 : &settings.nsaddr_list[i]));
    }
    res_nclose(&settings);
#endif
    return servers.isEmpty() ? std::nullopt : std::optional(servers);
}

int descriptorsPerLookup()
{
    const auto servers = nameServers();
    return servers ? static_cast<int>(servers->size()) : 1;
}

std::optional<QHostAddress> sourceAddressFor(const QHostAddress &address, quint16 port)
{
    addrinfo hints{};
    hints.ai_socktype = SOCK_DGRAM;
    hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    addrinfo *target = nullptr;
    if (getaddrinfo(address.toString().toLatin1().constData(), QByteArray::number(port).constData(), &hints,
                    &target) != 0)
        return QHostAddress();
    const AddressInfo owner(target, freeaddrinfo);
    const int probe = socket(target->ai_family, SOCK_DGRAM, 0);
    if (probe < 0)
        return errno == EAFNOSUPPORT ? std::nullopt : std::optional(QHostAddress());
    // Connecting a datagram socket only asks the routing table.
    const bool connected = connect(probe, target->ai_addr, target->ai_addrlen) == 0;
    sockaddr_storage storage{};
    auto *own = static_cast<sockaddr *>(static_cast<void *>(&storage));
    socklen_t size = sizeof storage;
    getsockname(probe, own, &size);
    close(probe);
    return connected ? std::optional(QHostAddress(own)) : std::nullopt;
}

std::optional<QSslConfiguration> tlsSettingsOfSystem()
{
    return std::nullopt;
}

} // namespace batchfetch
