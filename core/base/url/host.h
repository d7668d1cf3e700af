#pragma once

#include <QString>

namespace batchfetch {

/// A host in lower-case ASCII, with IPv6 out of its brackets. Empty if Qt could not connect to it.
QString canonicalHost(QStringView host);

/// Whether text with no scheme begins like an address: localhost, an IP address, or a dotted name whose last
/// label starts with a letter, then perhaps a port, then a path, a space or nothing.
bool startsWithHost(QStringView text);

/// Four decimal numbers, or IPv6.
bool isIpAddress(QStringView host);

} // namespace batchfetch
