#pragma once

#include "fetch/http/hop.h"
#include "fetch/http/lookup_threads.h"

#include <QElapsedTimer>
#include <QTimer>

namespace batchfetch {

/// Tells an outage from the fault of one host, for a patient batch. When a row fails in a way that could be
/// either, it asks the last few servers that answered. If none of them can be reached, the network is down.
class NetworkWatch : public QObject {
    Q_OBJECT

public:
    enum class Finding {
        Up,   ///< The doubts were unfounded.
        Down, ///< Back or Gone follows.
        Back, ///< After Down.
        Gone, ///< Down for too long. Nothing is watched until the next answer.
    };

    /// Both must outlive it.
    NetworkWatch(const Machine &machine, LookupThreads &lookups);

    void noteAnswer(const Hop &hop);
    /// There is somebody to ask.
    [[nodiscard]] bool isWatching() const { return !m_witnesses.isEmpty(); }
    [[nodiscard]] bool isDown() const { return m_downSince.has_value(); }
    /// Requires isWatching(). A finding follows, never inside this call. It comes sooner if `isUrgent`.
    void doubt(bool aboutNames, bool isUrgent);
    /// Time asleep is no waiting: the five minutes start again.
    void noteWaking();
    void stop();

Q_SIGNALS:
    void found(batchfetch::NetworkWatch::Finding finding);

private:
    struct Witness {
        /// Empty if it was reached without a lookup.
        QString name;
        /// An address, or a proxy's name.
        QString host;
        quint16 port = 0;
        bool isLoopback = false;
    };

    [[nodiscard]] bool hasRouteTo(const Witness &witness) const;
    void lookAtRoutes();
    void check();
    void ask(const Witness &witness);
    void connectTo(const Witness &witness);
    void noteReply(bool reached);
    void conclude(bool isUp);
    void endCheck();

    const Machine &m_machine;
    LookupThreads &m_lookups;
    QList<Witness> m_witnesses; // the latest first
    QTimer m_nextCheck;
    QTimer m_nextLook;
    QElapsedTimer m_sinceDoubt;
    std::optional<std::chrono::milliseconds> m_downSince;
    bool m_doubtsNames = false;
    bool m_answeredSinceDoubt = false;

    // While a check runs.
    QObject *m_check = nullptr; // a child, which owns its sockets and lookups
    qsizetype m_repliesToCome = 0;
};

} // namespace batchfetch
