#pragma once

#include "fetch/host_pace.h"
#include "fetch/scheduler.h"

#include <QHash>
#include <QSet>

#include <map>
#include <unordered_set>

namespace batchfetch {

/// Keeps a patient batch to the pace of each host that limits it. A pace belongs to the host that refused,
/// and is shared by all of the scheduler's hosts whose rows are redirected there. It has no I/O.
class Pacer {
public:
    using Time = Scheduler::Time;

    /// `scheduler` must outlive it.
    explicit Pacer(Scheduler &scheduler) : m_scheduler(scheduler) {}

    /// For the row whose turn it is. If that is too early, it pauses the row's host and returns false.
    bool admit(int row, Time now);
    void noteStart(int row, Time now);
    /// How long an attempt should wait before it asks that host once more.
    Time waitBeforeHop(const QString &name, Time now);
    void notePass(const FetchResult &result);
    /// Returns a sentence if waiting is of no use to this row. One that alone is asked to wait for long is
    /// set aside instead, if `maySetAside`, until the host's other rows have shown whether it limits them
    /// too.
    std::optional<QString> noteRefusal(const FetchResult &result, Time now, bool maySetAside);
    /// For a row that is queued again, when its turn has come: a sentence if it was set aside, and nothing
    /// has made the wait worth it since.
    std::optional<QString> abandon(const FetchResult &earlier);

    [[nodiscard]] bool hasAnyPassed() const { return !m_passed.empty(); }
    /// Whether a row has got through at the origin of `url`.
    [[nodiscard]] bool hasPassedAt(const QString &url) const;
    /// "example.com is limiting us: 4 a second", or an empty string.
    [[nodiscard]] QString describeWait() const;

private:
    struct Limiter {
        QString name;
        HostPace pace;
        /// How many have ever followed it.
        int followers = 0;
        std::optional<Time> longWait{};
        /// The rows that it has refused, and that have neither got through since nor been given up, each with
        /// the hash of its URL.
        QHash<qsizetype, std::size_t> refusedRows{};
        /// The hashes of the URLs for which waiting did not help.
        QSet<std::size_t> abandonedUrls{};
        /// With the reason for not waiting.
        QHash<qsizetype, QString> setAside{};
        /// The time spent on those since the last of them got through, counted up to `spentUntil`.
        Time spentInVain{0};
        Time spentUntil{0};
        /// When the first of them began, and how many rows that began later have got through.
        Time firstRefusedStart{0};
        int laterPasses = 0;
        bool hasWaitingHelped = false;

        [[nodiscard]] bool isPacing() const { return !pace.isHopeless() && !pace.isOver(); }
    };
    struct Following {
        Limiter *limiter = nullptr;
        Time since{0};
    };

    /// Null unless one is pacing it now.
    [[nodiscard]] Limiter *limiterOf(int host) const;
    /// Counts the time that the refusal and the next wait take, unless that is more than the refused rows are
    /// worth.
    static bool spendOnWait(Limiter &limiter, Time startedAt, Time nextStart, std::optional<Time> asked);
    void pause(int host, const Limiter &limiter);

    Scheduler &m_scheduler;
    std::map<QString, Limiter> m_limiters; // by name
    std::map<int, Following> m_following;  // by host
    /// Hashes of the names and origins that have let a row through, since there may be a million.
    std::unordered_set<std::size_t> m_passed;
    int m_shownHost = HostIndex::none;
};

/// For a Retry-After that is too long.
QString describeLongWait(std::chrono::milliseconds asked);

} // namespace batchfetch
