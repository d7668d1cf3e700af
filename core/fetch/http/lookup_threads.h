#pragma once

#include "system/machine.h"

#include <QObject>
#include <QPointer>

#include <deque>
#include <functional>
#include <map>
#include <memory>

namespace batchfetch {

/// Runs each DNS lookup of a pool on its own thread, so that one that hangs delays no other. Qt would run
/// only twenty at once. A lookup cannot be aborted, so one that outlives this object has its result dropped.
class LookupThreads : public QObject {
    Q_OBJECT

public:
    struct Request {
        QString name;
        /// Neither function is called after the owner has been destroyed.
        QPointer<QObject> owner;
        /// This is called when the lookup gets a thread, which may be inside start().
        std::function<void()> started;
        /// This is never called inside start().
        std::function<void(const Lookup &)> done;
    };

    LookupThreads(std::shared_ptr<const Machine> machine, QObject *parent);
    ~LookupThreads() override;

    /// The limit that lets `lookups` prefetches run besides the threads that are reserved for lanes.
    static int neededFor(int lookups) { return lookups + lookups / (laneReserveDivisor - 1) + 1; }

    /// The request is queued if the limit of running lookups has been reached.
    void start(Request request);
    void setLimit(int limit);
    [[nodiscard]] int running() const { return static_cast<int>(m_running.size()); }
    /// Whether a prefetch may start. Some threads are reserved for lookups that a lane is waiting for.
    [[nodiscard]] bool hasSpareThread() const;

Q_SIGNALS:
    void threadFreed();
    /// Emitted when a lookup has to wait for a thread.
    void crowded();

private:
    struct ReturnAddress;
    static constexpr int laneReserveDivisor = 8;

    void startWaiting();
    bool startThread(quint64 id, const QString &name);
    void finish(quint64 id, const Lookup &lookup);

    std::shared_ptr<const Machine> m_machine;
    std::shared_ptr<ReturnAddress> m_returnAddress;
    std::deque<Request> m_waiting;
    std::map<quint64, Request> m_running;
    quint64 m_lastId = 0;
    int m_limit = 1;
};

} // namespace batchfetch
