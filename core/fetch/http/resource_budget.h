#pragma once

#include "system/machine.h"

#include <QDeadlineTimer>

namespace batchfetch {

/// Divides the descriptors and threads that the process has left among a pool's lanes, their idle connections
/// and its lookups, after a reserve for the store, the output and the application.
class ResourceBudget {
public:
    struct Demand {
        int lanes = 0;
        int lookups = 0;
        bool savesBodies = false;
    };

    /// Beyond the thread and the socket, each costs a resolver that is someone's server.
    static constexpr int mostLookups = 640;

    explicit ResourceBudget(const Machine &machine) : m_machine(machine) {}

    /// Measures anew, unless what has been granted covers `demand`. There is always one lane and one lookup.
    void plan(Demand demand, int runningLookups);
    /// After a request has found no room all the same, since others have taken it.
    void narrowTo(int lanes);

    [[nodiscard]] int lanes() const { return m_granted.lanes; }
    [[nodiscard]] int lookups() const { return m_granted.lookups; }
    /// What holds the lanes below the demand, such as "open files". Empty if nothing does.
    [[nodiscard]] const QString &shortage() const { return m_shortage; }

    /// For a lane's thread and its first connection.
    bool takeThread();
    /// For a further connection.
    bool takeSocket();
    /// A lane with this many connections closes them before it opens one with TLS.
    [[nodiscard]] int mostOriginsBeforeNewTls() const;
    /// A lane's thread and that many further connections.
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
