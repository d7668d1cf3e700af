#include "base/url/address.h"

#include <algorithm>
#include <array>

namespace batchfetch {
namespace {

QHostAddress withoutIpv6Mapping(const QHostAddress &address)
{
    bool isIpv4 = false;
    const quint32 ipv4 = address.toIPv4Address(&isIpv4);
    return isIpv4 ? QHostAddress(ipv4) : address;
}

} // namespace

bool isUnspecified(const QHostAddress &address)
{
    // Qt converts :: to 0.0.0.0 too.
    return withoutIpv6Mapping(address) == QHostAddress::AnyIPv4;
}

bool isPrivate(const QHostAddress &address)
{
    const auto subnet = [](const char *text) { return QHostAddress::parseSubnet(QLatin1String(text)); };
    static const std::array subnets{
        subnet("0.0.0.0/8"),      subnet("10.0.0.0/8"),    subnet("100.64.0.0/10"),  subnet("127.0.0.0/8"),
        subnet("169.254.0.0/16"), subnet("172.16.0.0/12"), subnet("192.168.0.0/16"), subnet("::1/128"),
        subnet("fc00::/7"),       subnet("fe80::/10")};
    const QHostAddress plain = withoutIpv6Mapping(address);
    return std::any_of(subnets.begin(), subnets.end(),
                       [&](const auto &each) { return plain.isInSubnet(each); });
}

bool isLoopbackHost(const QString &host)
{
    const QStringView name = QStringView(host).chopped(host.endsWith(u'.') ? 1 : 0);
    return name == u"localhost" || name.endsWith(u".localhost") || QHostAddress(host).isLoopback();
}

bool isPrivateServer(const QString &host, const QHostAddress &address)
{
    return address.isNull() ? isLoopbackHost(host) || isPrivate(QHostAddress(host)) : isPrivate(address);
}

} // namespace batchfetch
