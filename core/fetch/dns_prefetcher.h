#pragma once

#include "fetch/http/dns_cache.h"
#include "fetch/scheduler.h"

#include <QSet>

#include <deque>

namespace batchfetch {

/// Looks up a bounded number of host names ahead of their rows. The scheduler holds each host until its name
/// is resolved, so that no lane waits for a lookup.
class DnsPrefetcher : public QObject {
    Q_OBJECT

public:
    using Time = Scheduler::Time;
    /// Returns an empty string if the row needs no lookup.
    using NameOfRow = std::function<QString(int row)>;

    /// `scheduler` and `names` must outlive it.
    DnsPrefetcher(Scheduler &scheduler, DnsCache &names, NameOfRow nameOfRow, int concurrency);

    /// Starts lookups for further hosts, as far as the bound allows.
    void advanceTo(Time now);
    /// Whether the next row may start. If its DNS answer has expired, its host is held again.
    bool admit(int row, const QString &name);
    /// Whether a row before this one is waiting for its name.
    [[nodiscard]] bool expectsRowBefore(int row) const;
    [[nodiscard]] bool isLookingUp() const { return !m_lookingUp.isEmpty(); }
    [[nodiscard]] std::optional<Time> nextWake() const;

Q_SIGNALS:
    void hostReleased();

private:
    struct Recent {
        int host;
        Time slowAt;
    };

    /// Releases a host, or starts its lookup. Returns false if there is no spare thread for the lookup.
    bool prepare(int host);

    Scheduler &m_scheduler;
    DnsCache &m_names;
    NameOfRow m_nameOfRow;
    qsizetype m_maxAhead;
    int m_nextHost;
    Time m_now{0};
    /// The prefetched hosts that have not started a row, except those whose lookup is slow and may hang.
    QSet<int> m_ahead;
    QSet<int> m_lookingUp;
    std::deque<int> m_expired;   // hosts that are held again
    std::deque<Recent> m_recent; // lookups that are not slow yet, the oldest first
};

} // namespace batchfetch
