#pragma once

#include <QString>

namespace batchfetch::test {

/// Whether the system lets this user make the namespaces.
bool mayEnterPrivateNetwork();
/// Moves this process and its children into new Linux namespaces, where loopback is the only network and
/// 127.0.0.1 is the DNS server. It must be called while there is only one thread.
void enterPrivateNetwork();

/// Mounts `source` over the file or folder `target`, within those namespaces.
void mountOver(const QString &target, const QString &source);

} // namespace batchfetch::test
