#include "system/network.h"

#include <memory>
#include <vector>

#include <winsock2.h>
#include <ws2tcpip.h>

#include <iphlpapi.h>
#include <windns.h>

namespace batchfetch {
namespace {

using AddressInfo = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

/// Returns 0 or a Winsock error.
int findAddresses(const QString &host, const char *port, int flags, AddressInfo &found)
{
    // Qt starts Winsock only with its first socket.
    [[maybe_unused]] static const int started = [] {
        WSADATA data{};
        return WSAStartup(MAKEWORD(2, 2), &data);
    }();
    addrinfo hints{};
    hints.ai_flags = flags;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo *first = nullptr;
    const int code = getaddrinfo(host.toLatin1().constData(), port, &hints, &first);
    found.reset(first);
    return code;
}

/// getaddrinfo() reports a timeout or a server's failure as "no such host", so the name server's own answer
/// is needed. Windows has a denial in its cache by now.
bool isDenied(const QString &name)
{
    for (const WORD type : {DNS_TYPE_A, DNS_TYPE_AAAA}) {
        DNS_RECORD *records = nullptr;
        const DNS_STATUS status =
            DnsQuery_W(qUtf16Printable(name), type, DNS_QUERY_NO_NETBT | DNS_QUERY_NO_MULTICAST, nullptr,
                       &records, nullptr);
        DnsRecordListFree(records, DnsFreeRecordList);
        if (status == DNS_ERROR_RCODE_NAME_ERROR || status == DNS_ERROR_INVALID_NAME)
            return true;
        if (status != DNS_INFO_NO_RECORDS)
            return false;
    }
    return true;
}

} // namespace

Lookup askResolver(const QString &name)
{
    AddressInfo found(nullptr, freeaddrinfo);
    const int code = findAddresses(name, nullptr, 0, found);
    if (code == WSA_NOT_ENOUGH_MEMORY || code == WSAENOBUFS)
        return {Lookup::Status::NoResources};
    if (code != 0) {
        const bool isUnknown = code == WSAHOST_NOT_FOUND || code == WSANO_DATA;
        return {isUnknown && isDenied(name) ? Lookup::Status::NoSuchName : Lookup::Status::Failed};
    }
    Lookup lookup{Lookup::Status::Found};
    for (const addrinfo *entry = found.get(); entry; entry = entry->ai_next) {
        if (const QHostAddress address(entry->ai_addr); !lookup.addresses.contains(address))
            lookup.addresses.append(address);
    }
    return lookup;
}

std::optional<QList<QHostAddress>> nameServers()
{
    constexpr ULONG flags = GAA_FLAG_SKIP_UNICAST | GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST;
    std::vector<IP_ADAPTER_ADDRESSES> adapters;
    ULONG size = 16'384;
    ULONG code = ERROR_BUFFER_OVERFLOW;
    while (code == ERROR_BUFFER_OVERFLOW) {
        adapters.resize(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
        code = GetAdaptersAddresses(AF_UNSPEC, flags, nullptr, adapters.data(), &size);
    }
    if (code != ERROR_SUCCESS)
        return std::nullopt;
    QList<QHostAddress> servers;
    for (const auto *adapter = adapters.data(); adapter; adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp)
            continue;
        for (const auto *server = adapter->FirstDnsServerAddress; server; server = server->Next)
            servers.emplaceBack(server->Address.lpSockaddr);
    }
    return servers;
}

int descriptorsPerLookup()
{
    return 1;
}

std::optional<QHostAddress> sourceAddressFor(const QHostAddress &address, quint16 port)
{
    AddressInfo target(nullptr, freeaddrinfo);
    if (findAddresses(address.toString(), QByteArray::number(port).constData(), AI_NUMERICHOST, target) != 0)
        return QHostAddress();
    const SOCKET probe = socket(target->ai_family, SOCK_DGRAM, 0);
    if (probe == INVALID_SOCKET)
        return WSAGetLastError() == WSAEAFNOSUPPORT ? std::nullopt : std::optional(QHostAddress());
    // Connecting a datagram socket only asks the routing table.
    const bool isRouted = connect(probe, target->ai_addr, static_cast<int>(target->ai_addrlen)) == 0;
    sockaddr_storage own{};
    int size = sizeof own;
    getsockname(probe, reinterpret_cast<sockaddr *>(&own), &size);
    closesocket(probe);
    return isRouted ? std::optional(QHostAddress(reinterpret_cast<const sockaddr *>(&own))) : std::nullopt;
}

std::optional<QSslConfiguration> tlsSettingsOfSystem()
{
    // Windows downloads most roots on demand. Qt adds the first of them to its defaults, and as a side effect
    // those then accept no further ones.
    static const QSslConfiguration first = QSslConfiguration::defaultConfiguration();
    return first;
}

} // namespace batchfetch
