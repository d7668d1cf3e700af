#pragma once

#include "fetch/scheduler.h"

#include <QMap>

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <unordered_set>

namespace batchfetch {

/// Finds the request rate that a host accepts, once it has asked us to slow down. It has no I/O and no clock.
///
/// The gap between starts shrinks with every accepted request, quickly at first, and grows with every
/// refusal. Consecutive refusals cause ever longer waits. Those say little about the rate, because the host
/// may count requests per minute.
class HostPace {
public:
    using Time = std::chrono::milliseconds;

    explicit HostPace(bool hasAccepted) : m_hasAccepted(hasAccepted) {}

    void noteStart(Time now);
    /// Reserves and returns the start time for a further request of a running attempt, such as a redirect.
    Time reserveHop(Time now);
    /// `asked` is the host's Retry-After, if it sent one.
    void noteRefusal(Time startedAt, Time now, std::optional<Time> asked);
    void noteAccepted(Time startedAt);

    [[nodiscard]] Time nextStart() const { return m_nextStart; }
    /// Whether waiting is useless. The host's rows then get one attempt each, without pacing.
    [[nodiscard]] bool isHopeless() const { return m_isHopeless; }
    /// Whether pacing can end, because the gap is negligible and more requests were accepted than a burst
    /// allows.
    [[nodiscard]] bool canStopPacing() const { return m_gap < 1 && m_sinceLastStreak.accepted > 100; }
    /// Returns nothing while the host refuses every request.
    [[nodiscard]] std::optional<double> perSecond() const;

private:
    /// The period from a refusal to the next accepted request.
    struct RefusalStreak {
        Time since;
        int waits = 0;
        double lastWait = 0;
    };
    /// The number of requests that have been accepted since a point in time.
    struct Count {
        Time since;
        int accepted = 0;

        [[nodiscard]] double averageGap(Time until) const
        {
            return double((until - since).count()) / accepted;
        }
    };

    void slowDown(Time now);
    double nextWait();
    void recover(Time startedAt);
    void speedUp();

    double m_gap = 250; // this and the other doubles are milliseconds
    bool m_hasAccepted;
    bool m_isSearching = true;
    bool m_isHopeless = false;
    Time m_nextStart{0};
    Time m_reactedAt{-1};
    std::optional<Time> m_refusingSince;
    std::optional<RefusalStreak> m_streak;
    double m_lastStreakLength = 0;
    std::optional<Count> m_sinceFirstStreak;
    Count m_sinceLastStreak{Time(0)};
};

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
    [[nodiscard]] bool paces(int row) const { return limiterOf(m_scheduler.hostOf(row)) != nullptr; }
    /// How long an attempt should wait before it sends another request to that host.
    Time waitBeforeHop(const QString &name, Time now);
    void noteAccepted(const FetchResult &result);
    /// Returns the reason if the row should be given up. If it is the only row that is asked to wait long and
    /// `mayDefer` is set, it is deferred until the host's other rows show whether they are limited too.
    std::optional<QString> noteRefusal(const FetchResult &result, Time now, bool mayDefer);
    /// Call this before a row is retried. It returns the reason for giving up if the row was deferred and
    /// waiting is still not worthwhile.
    std::optional<QString> reasonToGiveUp(const FetchResult &earlier);

    [[nodiscard]] bool hasAnyAccepted() const { return !m_accepting.empty(); }
    /// Whether the origin of `url` has accepted a request.
    [[nodiscard]] bool hasAcceptedAt(const QString &url) const;
    /// Returns a text such as "example.com is limiting us: 4 a second", or an empty string.
    [[nodiscard]] QString describeWait() const;

private:
    /// It is kept until the batch ends, so it has no hash tables, which take a kilobyte even for one entry.
    struct Limiter {
        QString name;
        HostPace pace;
        /// How many of the scheduler's hosts have ever shared this limiter.
        int followers = 0;
        std::optional<Time> longWait{};
        /// Maps each refused row that has neither succeeded nor been given up to the hash of its URL.
        QMap<qsizetype, std::size_t> refusedRows{};
        /// The hashes of the URLs for which waiting did not help.
        std::set<std::size_t> abandonedUrls{};
        /// Maps each deferred row to the reason for not waiting.
        QMap<qsizetype, QString> deferred{};
        /// The time spent on refused rows since one of them last succeeded, counted up to `spentUntil`.
        Time wastedTime{0};
        Time spentUntil{0};
        /// When the first refused row started, and how many rows that started later have succeeded.
        Time firstRefusedStart{0};
        int laterAccepted = 0;
        bool hasWaitingHelped = false;

        [[nodiscard]] bool isPacing() const { return !pace.isHopeless() && !pace.canStopPacing(); }
    };
    struct Following {
        Limiter *limiter = nullptr;
        Time since{0};
    };

    /// Returns null unless the host is being paced now.
    [[nodiscard]] Limiter *limiterOf(int host) const;
    /// Adds the refused request and the next wait to `wastedTime`. Returns false if waiting should stop.
    static bool spendOnWait(Limiter &limiter, Time startedAt, Time nextStart, std::optional<Time> asked);
    void pause(int host, const Limiter &limiter);

    Scheduler &m_scheduler;
    std::map<QString, Limiter> m_limiters; // by name
    std::map<int, Following> m_following;  // by host
    /// The hosts and origins that have accepted a request. Only hashes are kept, as there may be a million.
    std::unordered_set<std::size_t> m_accepting;
    int m_shownHost = HostIndex::none;
};

/// Describes a Retry-After that is too long to wait for.
QString describeLongWait(std::chrono::milliseconds asked);

} // namespace batchfetch
