#pragma once

#include "system/machine.h"

#include <optional>

/// What Machine builds on. Each system has its own versions.
namespace batchfetch {

/// Never returns Offline, Silent or Blocked.
Lookup askResolver(const QString &name);

/// Returns nothing if the system does not report its name servers.
std::optional<QList<QHostAddress>> nameServers();

/// The address of this computer from which packets would go there, or nothing if there is no route. It is a
/// null address if the system cannot tell.
std::optional<QHostAddress> sourceAddressFor(const QHostAddress &address, quint16 port);

} // namespace batchfetch
