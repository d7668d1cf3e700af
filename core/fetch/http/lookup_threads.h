#pragma once

#include "system/machine.h"

#include <QObject>
#include <QPointer>

#include <deque>
#include <functional>
#include <map>
#include <memory>

namespace batchfetch {

/// Runs a pool's name lookups, each on a thread of its own, so that one that hangs holds up no other. Qt runs
/// only twenty at once. A lookup cannot be aborted: it may outlive this object, and then tells nobody.
class LookupThreads : public QObject {
    Q_OBJECT

public:
    struct Request {
        QString name;
        /// Once it is gone, neither function is called.
        QPointer<QObject> owner;
        /// When it gets its thread, which may be inside start().
        std::function<void()> started;
        /// Never inside start().
        std::function<void(const Lookup &)> done;
    };

    LookupThreads(std::shared_ptr<const Machine> machine, QObject *parent);
    ~LookupThreads() override;

    /// The most to allow, so that this many lookups can run that no lane is waiting for.
    static int neededFor(int lookups) { return lookups + lookups / (partForLanes - 1) + 1; }

    /// It waits its turn while the most that are allowed are running.
    void start(Request request);
    void setMost(int most);
    [[nodiscard]] int running() const { return static_cast<int>(m_running.size()); }
    /// For a lookup that no lane is waiting for. Some threads are kept for those that one is.
    [[nodiscard]] bool hasSpareThread() const;

Q_SIGNALS:
    void threadFreed();
    /// A lookup has to wait.
    void crowded();

private:
    struct ReturnAddress;
    static constexpr int partForLanes = 8;

    void startWaiting();
    bool startThread(quint64 id, const QString &name);
    void finish(quint64 id, const Lookup &lookup);

    std::shared_ptr<const Machine> m_machine;
    std::shared_ptr<ReturnAddress> m_returnAddress;
    std::deque<Request> m_waiting;
    std::map<quint64, Request> m_running;
    quint64 m_lastId = 0;
    int m_most = 1;
};

} // namespace batchfetch
