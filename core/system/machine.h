#pragma once

#include "system/network.h"

#include <chrono>

namespace batchfetch {

/// All that a pool asks of the computer, other than through Qt. Tests put one of their own in its place. Safe
/// in any thread.
class Machine {
public:
    Machine() = default;
    virtual ~Machine() = default;
    Q_DISABLE_COPY_MOVE(Machine)

    /// Blocks.
    [[nodiscard]] virtual Lookup lookUp(const QString &name) const;
    [[nodiscard]] virtual bool hasRoute(const QHostAddress &address, quint16 port) const;
    [[nodiscard]] virtual int descriptorsLeft() const;
    /// Far cheaper than counting.
    [[nodiscard]] virtual bool hasDescriptorsLeft() const;
    /// Up to `wanted`.
    [[nodiscard]] virtual int threadsLeft(int wanted) const;
    /// For one of Qt's, which aborts the process if it finds no descriptor, and hangs if it does not start.
    [[nodiscard]] bool hasRoomForThread() const;
    /// In bytes.
    [[nodiscard]] virtual qint64 memoryInUse() const;

    /// Unlike the clock of timers, this one runs on while the computer sleeps.
    [[nodiscard]] virtual std::chrono::milliseconds wallClock() const;
};

} // namespace batchfetch
