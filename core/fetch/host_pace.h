#pragma once

#include <chrono>
#include <optional>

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
    /// Whether pacing can end, because the gap is negligible and more rows have passed than a burst allows.
    [[nodiscard]] bool isOver() const { return m_gap < 1 && m_sinceLastStreak.passes > 100; }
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
        int passes = 0;

        [[nodiscard]] double averageGap(Time until) const { return double((until - since).count()) / passes; }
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

} // namespace batchfetch
