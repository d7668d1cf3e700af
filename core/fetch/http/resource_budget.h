#pragma once

#include "system/machine.h"

#include <QDeadlineTimer>

namespace batchfetch {

/// Divides the file descriptors and threads that the process has left among a pool's lanes, idle connections
/// and lookups. It keeps a reserve for the store, the output and the application, which lowering the
/// concurrency only after a failure could not do.
class ResourceBudget {
public:
    struct Demand {
        int lanes = 0;
        int lookups = 0;
        bool savesBodies = false;
    };

    /// The limit protects the name servers, besides saving threads and sockets.
    static constexpr int maxLookups = 640;

    explicit ResourceBudget(const Machine &machine) : m_machine(machine) {}

    /// Measures the limits again, unless `demand` is already covered. It grants at least one lane and lookup.
    void plan(Demand demand, int runningLookups);
    /// Lowers the grant after a request has failed because something else has used up the resources.
    void narrowTo(int lanes);

    [[nodiscard]] int lanes() const { return m_granted.lanes; }
    [[nodiscard]] int lookups() const { return m_granted.lookups; }
    /// Names the limit that keeps the lanes below the demand, such as "open files", or is empty.
    [[nodiscard]] const QString &shortage() const { return m_shortage; }

    /// Reserves a lane's thread and its first connection.
    bool takeThread();
    /// Reserves one more connection.
    bool takeSocket();
    /// A lane with this many connections closes them before it opens one with TLS.
    [[nodiscard]] int maxOriginsBeforeNewTls() const;
    /// Releases a lane's thread, its first connection and `sockets` more.
    void giveBack(int sockets);

private:
    const Machine &m_machine;
    Demand m_granted;
    int m_spareSockets = 0;
    QString m_shortage;
    bool m_isShortOfThreads = false;
    QDeadlineTimer m_threadCheck;
    int m_threadsTaken = 0;
    int m_socketsTaken = 0;
};

} // namespace batchfetch
