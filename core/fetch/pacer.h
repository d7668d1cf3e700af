#pragma once

#include "fetch/host_pace.h"
#include "fetch/scheduler.h"

#include <QHash>
#include <QSet>

#include <map>
#include <unordered_set>

namespace batchfetch {

/// Keeps a patient batch within the rate limits of its hosts. A HostPace belongs to the host that refused,
/// and is shared by all hosts whose rows redirect there. It has no I/O.
class Pacer {
public:
    using Time = Scheduler::Time;

    /// `scheduler` must outlive it.
    explicit Pacer(Scheduler &scheduler) : m_scheduler(scheduler) {}

    /// Whether the next row may start now. If not, its host is paused.
    bool admit(int row, Time now);
    void noteStart(int row, Time now);
    /// How long an attempt should wait before it sends another request to that host.
    Time waitBeforeHop(const QString &name, Time now);
    void noteAccepted(const FetchResult &result);
    /// Returns the reason if the row should be given up. If it is the only row that is asked to wait long and
    /// `mayDefer` is set, it is deferred until the host's other rows show whether they are limited too.
    std::optional<QString> noteRefusal(const FetchResult &result, Time now, bool mayDefer);
    /// Call this before a row is retried. It returns the reason for giving up if the row was deferred and
    /// waiting is still not worthwhile.
    std::optional<QString> abandon(const FetchResult &earlier);

    [[nodiscard]] bool hasAnyPassed() const { return !m_passed.empty(); }
    /// Whether the origin of `url` has accepted a request.
    [[nodiscard]] bool hasPassedAt(const QString &url) const;
    /// Returns a text such as "example.com is limiting us: 4 a second", or an empty string.
    [[nodiscard]] QString describeWait() const;

private:
    struct Limiter {
        QString name;
        HostPace pace;
        /// How many of the scheduler's hosts have ever shared this limiter.
        int followers = 0;
        std::optional<Time> longWait{};
        /// Maps each refused row that has neither succeeded nor been given up to the hash of its URL.
        QHash<qsizetype, std::size_t> refusedRows{};
        /// The hashes of the URLs for which waiting did not help.
        QSet<std::size_t> abandonedUrls{};
        /// Maps each deferred row to the reason for not waiting.
        QHash<qsizetype, QString> deferred{};
        /// The time spent on refused rows since one of them last succeeded, counted up to `spentUntil`.
        Time wastedTime{0};
        Time spentUntil{0};
        /// When the first refused row started, and how many rows that started later have succeeded.
        Time firstRefusedStart{0};
        int laterPasses = 0;
        bool hasWaitingHelped = false;

        [[nodiscard]] bool isPacing() const { return !pace.isHopeless() && !pace.isOver(); }
    };
    struct Following {
        Limiter *limiter = nullptr;
        Time since{0};
    };

    /// Returns null unless the host is being paced now.
    [[nodiscard]] Limiter *limiterOf(int host) const;
    /// Charges the time of a refusal and the next wait. Returns false if the refused rows are not worth it.
    static bool spendOnWait(Limiter &limiter, Time startedAt, Time nextStart, std::optional<Time> asked);
    void pause(int host, const Limiter &limiter);

    Scheduler &m_scheduler;
    std::map<QString, Limiter> m_limiters; // by name
    std::map<int, Following> m_following;  // by host
    /// The hosts and origins that have accepted a request. Only hashes are kept, as there may be a million.
    std::unordered_set<std::size_t> m_passed;
    int m_shownHost = HostIndex::none;
};

/// Describes a Retry-After that is too long to wait for.
QString describeLongWait(std::chrono::milliseconds asked);

} // namespace batchfetch
