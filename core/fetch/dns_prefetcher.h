#pragma once

#include "fetch/http/dns_cache.h"
#include "fetch/scheduler.h"

#include <QSet>

#include <deque>

namespace batchfetch {

/// Looks a batch's names up a bounded way ahead of their rows, and has the scheduler hold each host until its
/// name is known, so that no lane waits for one.
class DnsPrefetcher : public QObject {
    Q_OBJECT

public:
    using Time = Scheduler::Time;
    /// Empty where the row needs no lookup.
    using NameOfRow = std::function<QString(int row)>;

    /// The first two must outlive it.
    DnsPrefetcher(Scheduler &scheduler, DnsCache &names, NameOfRow nameOfRow, int concurrency);

    /// Goes on to further hosts, as far as the bound allows.
    void advanceTo(Time now);
    /// For the row whose turn it is. If its name has expired meanwhile, it holds the host and returns false.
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

    /// Releases a host, or has its name looked up first. False if no thread is to spare for that.
    bool prepare(int host);

    Scheduler &m_scheduler;
    DnsCache &m_names;
    NameOfRow m_nameOfRow;
    qsizetype m_mostAhead;
    int m_nextHost;
    Time m_now{0};
    /// Hosts whose row has yet to start, except while their lookup is slow: silent names must not fill the
    /// bound.
    QSet<int> m_ahead;
    QSet<int> m_lookingUp;
    std::deque<int> m_expired;   // hosts that are held again
    std::deque<Recent> m_recent; // lookups that are not slow yet, the oldest first
};

} // namespace batchfetch
