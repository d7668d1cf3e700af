#pragma once

#include <QHostAddress>

namespace batchfetch {

/// 0.0.0.0 or ::, also as IPv4 mapped into IPv6.
bool isUnspecified(const QHostAddress &address);
/// Loopback, link-local, RFC 1918, 100.64/10, unique-local or unspecified, also as IPv4 mapped into IPv6.
bool isPrivate(const QHostAddress &address);

/// Whether a URL's host is localhost or a loopback address.
bool isLoopbackHost(const QString &host);
/// Whether a server is private: by the `address` that was connected to, or behind a proxy, where that is
/// null, by what its `host` shows without a lookup.
bool isPrivateServer(const QString &host, const QHostAddress &address);

} // namespace batchfetch
