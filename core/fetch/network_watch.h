#pragma once

#include "base/single_shot_timer.h"
#include "fetch/http/hop.h"
#include "fetch/http/lookup_threads.h"

#include <QElapsedTimer>
#include <QTimer>

namespace batchfetch {

/// Distinguishes a network outage from the failure of one host, for a patient batch. After a failure, it
/// connects to the last few servers that responded. If none of them is reachable, the network is down.
class NetworkWatch : public QObject {
    Q_OBJECT

public:
    enum class State {
        Up,   ///< The network was not the cause.
        Down, ///< Either Back or Gone follows later.
        Back, ///< The network works again after Down.
        Gone, ///< The outage has lasted too long. Watching stops until the next response.
    };

    /// Both arguments must outlive it.
    NetworkWatch(const Machine &machine, LookupThreads &lookups);

    void noteAnswer(const Hop &hop);
    /// Whether a server is known with which the network can be checked.
    [[nodiscard]] bool isWatching() const { return !m_servers.isEmpty(); }
    [[nodiscard]] bool isDown() const { return m_downSince.has_value(); }
    /// Schedules a check, sooner if `isUrgent`. It requires isWatching(), and never emits found() itself.
    void scheduleCheck(bool aboutNames, bool isUrgent);
    /// Restarts the time limit of an outage, because time spent asleep does not count.
    void noteWaking();
    void stop();

Q_SIGNALS:
    void found(batchfetch::NetworkWatch::State state);

private:
    struct KnownServer {
        /// The name is empty if the server was reached without a lookup.
        QString name;
        /// The host is an IP address, or the name of a proxy.
        QString host;
        quint16 port = 0;
        bool isLoopback = false;
    };

    [[nodiscard]] bool hasRouteTo(const KnownServer &server) const;
    void checkRoutes();
    void check();
    void ask(const KnownServer &server);
    void connectTo(const KnownServer &server);
    void noteReply(bool reached);
    void conclude(bool isUp);
    void endCheck();

    const Machine &m_machine;
    LookupThreads &m_lookups;
    QList<KnownServer> m_servers; // the most recent is first
    SingleShotTimer m_nextCheck{[this] { check(); }};
    QTimer m_nextRouteCheck;
    QElapsedTimer m_sinceFailure;
    std::optional<std::chrono::milliseconds> m_downSince;
    bool m_checksDns = false;
    bool m_answeredSinceFailure = false;

    // These are set while a check runs.
    QObject *m_check = nullptr; // a child object that owns the check's sockets and lookups
    qsizetype m_repliesToCome = 0;
};

/// Detects that the process was suspended, because the computer slept or the process was stopped.
class SleepWatch : public QObject {
    Q_OBJECT

public:
    /// `machine` must outlive it.
    explicit SleepWatch(const Machine &machine);

    /// After a sleep, other timers may fire before this object's. Call this before trusting a timeout.
    void check();

Q_SIGNALS:
    void woke();

private:
    const Machine &m_machine;
    QTimer m_pulse;
    std::chrono::milliseconds m_lastSeen;
};

} // namespace batchfetch
