#pragma once

#include <QString>

namespace batchfetch::bench {

/// Moves this process, and those that it starts, into Linux namespaces of their own. There loopback is the
/// only network, and every name is asked of 127.0.0.1. It must be called while there is only one thread.
void enterPrivateNetwork();

/// Within those namespaces, `source` takes the place of the file or folder `target`.
void mountOver(const QString &target, const QString &source);

} // namespace batchfetch::bench
