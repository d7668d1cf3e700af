#pragma once

#include <QHostAddress>
#include <QList>

namespace batchfetch {

struct Lookup {
    enum class Status {
        Found,
        NoSuchName,
        Failed,  ///< The resolver could not say.
        Silent,  ///< It has not said in time. The system calls that Failed, once it gives up.
        Offline, ///< It failed, and this computer has no route to any name server.
        NoResources,
        Blocked, ///< The only address is 0.0.0.0 or ::, which is how filtering resolvers block a name.
    };

    Status status = Status::Failed;
    /// In the system's order of preference.
    QList<QHostAddress> addresses{};
};

/// Blocks, and cannot be aborted. QHostInfo would not tell a name that does not exist from a failing
/// resolver.
Lookup lookUpName(const QString &name);
/// A lookup keeps a socket open to every name server that has not answered.
int descriptorsPerLookup();

/// Whether this computer knows a way to the address, over a link that is up. Nothing is sent.
bool hasRouteTo(const QHostAddress &address, quint16 port);

} // namespace batchfetch
