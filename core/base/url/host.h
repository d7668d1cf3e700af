#pragma once

#include <QHostAddress>
#include <QString>

namespace batchfetch {

/// Returns the host in lower-case ASCII and without IPv6 brackets, or an empty string if Qt cannot use it.
QString canonicalHost(QStringView host);

/// Whether text without a scheme starts like a URL. It must start with localhost, an IP address or a dotted
/// name whose last label starts with a letter. An optional port follows, and then a path, a space or the end.
bool startsWithHost(QStringView text);

/// Whether the host is an IPv6 address or an IPv4 address of four decimal numbers.
bool isIpAddress(QStringView host);

inline QStringView withoutFinalDot(QStringView host)
{
    return host.endsWith(u'.') ? host.chopped(1) : host;
}

/// A site is often reached both with and without the www.
inline QStringView withoutWww(QStringView host)
{
    return host.startsWith(u"www.") ? host.sliced(4) : host;
}

inline QString inBracketsIfIpv6(const QString &host)
{
    return host.contains(u':') ? QString(u'[' + host + u']') : host;
}

/// The registrable domain of a host: example.co.uk for www.example.co.uk, and me.github.io for itself. An IP
/// address is its own site.
QString siteOf(const QString &host);

/// Whether the address is 0.0.0.0 or ::, including the IPv4-mapped form.
bool isUnspecified(const QHostAddress &address);
/// Whether it is loopback, link-local, RFC 1918, 100.64/10, unique-local or unspecified, IPv4-mapped or not.
bool isPrivate(const QHostAddress &address);

/// Whether a URL's host is localhost or a loopback address.
bool isLoopbackHost(const QString &host);
/// Judges by the `address` that was connected to. Behind a proxy that is null, and `host` alone decides.
bool isPrivateServer(const QString &host, const QHostAddress &address);

} // namespace batchfetch
