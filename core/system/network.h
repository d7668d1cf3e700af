#pragma once

#include "system/machine.h"

#include <QSslConfiguration>

#include <optional>

/// The parts of networking that differ between systems. Machine builds on the first three.
namespace batchfetch {

/// Never returns Offline, Silent or Blocked.
Lookup askResolver(const QString &name);

/// Returns nothing if the system does not report its name servers.
std::optional<QList<QHostAddress>> nameServers();

/// The address of this computer from which packets would go there, or nothing if there is no route. It is a
/// null address if the system cannot tell.
std::optional<QHostAddress> sourceAddressFor(const QHostAddress &address, quint16 port);

/// The TLS settings that each request must be given, if Qt's defaults will not do.
std::optional<QSslConfiguration> tlsSettingsOfSystem();

} // namespace batchfetch
