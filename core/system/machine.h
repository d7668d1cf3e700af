#pragma once

#include <QDateTime>
#include <QHostAddress>
#include <QList>

#include <chrono>

namespace batchfetch {

struct Lookup {
    enum class Status {
        Found,
        NoSuchName,
        Failed,  ///< The resolver reported an error.
        Silent,  ///< The resolver did not answer within our time limit.
        Offline, ///< The lookup failed, and this computer has no route to any name server.
        NoResources,
        Blocked, ///< The only address is 0.0.0.0 or ::, which is how filtering resolvers block a name.
    };

    Status status = Status::Failed;
    /// The addresses are in the system's order of preference.
    QList<QHostAddress> addresses{};
};

/// What a pool asks of the operating system directly, rather than through Qt. Tests replace it with a
/// subclass. It is safe in any thread.
class Machine {
public:
    Machine() = default;
    virtual ~Machine() = default;
    Q_DISABLE_COPY_MOVE(Machine)

    /// Resolves a host name. It blocks and cannot be aborted. QHostInfo is not used because it does not
    /// distinguish a name that does not exist from a resolver that fails.
    [[nodiscard]] virtual Lookup lookUp(const QString &name) const;
    /// Whether this computer has a route to the address over a link that is up. No packet is sent.
    [[nodiscard]] virtual bool hasRoute(const QHostAddress &address, quint16 port) const;
    [[nodiscard]] virtual int descriptorsLeft() const;
    /// Whether a few file descriptors can be opened now. This is much cheaper than descriptorsLeft().
    [[nodiscard]] virtual bool hasDescriptorsLeft() const;
    /// How many of `wanted` further threads can run at once. It finds out by starting them, because the limit
    /// may be set for the user, the container or the kernel. We cannot wait for a failure instead: if the
    /// thread of a QNetworkAccessManager does not start, Qt reports no error and the request hangs, so a
    /// healthy server would be blamed for a timeout.
    [[nodiscard]] virtual int threadsLeft(int wanted) const;
    /// Whether it is safe to start a QThread. Qt aborts the process if a thread gets no file descriptor.
    [[nodiscard]] bool hasRoomForThread() const;
    /// The resident memory of this process in bytes, or 0 if the system does not report it.
    [[nodiscard]] virtual qint64 memoryInUse() const;
    /// Unlike the clock of QTimer, this clock keeps running while the computer sleeps.
    [[nodiscard]] virtual std::chrono::milliseconds wallClock() const
    {
        return std::chrono::milliseconds(QDateTime::currentMSecsSinceEpoch());
    }
};

/// A lookup keeps one socket open for every name server that has not answered.
int descriptorsPerLookup();
/// Returns freed memory to the system, so that Machine::memoryInUse() falls.
void releaseFreeMemory();

} // namespace batchfetch
