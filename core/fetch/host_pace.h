#pragma once

#include <chrono>
#include <optional>

namespace batchfetch {

/// Finds the pace that a host accepts, from the first time that it asks us to slow down. It has no I/O and no
/// clock: callers say what time it is.
///
/// The gap between starts shrinks with every row that gets through, quickly at first, and grows at each
/// refusal. While refusals follow each other the host is given ever longer waits, which say little about its
/// pace: it may be counting by the minute.
class HostPace {
public:
    using Time = std::chrono::milliseconds;

    explicit HostPace(bool hasLetThrough) : m_hasLetThrough(hasLetThrough) {}

    void noteStart(Time now);
    /// For a further request of an attempt that has started, such as a redirect's: takes a turn, and says
    /// when it is.
    Time reserveHop(Time now);
    /// `asked` is the wait that the host named, if it did.
    void noteRefusal(Time startedAt, Time now, std::optional<Time> asked);
    void notePass(Time startedAt);

    [[nodiscard]] Time nextStart() const { return m_nextStart; }
    /// Waiting is of no use: its rows get one attempt each, unpaced.
    [[nodiscard]] bool isHopeless() const { return m_isHopeless; }
    /// It has sped up so far that there is nothing left to pace, and for longer than a burst lasts.
    [[nodiscard]] bool isOver() const { return m_gap < 1 && m_sinceLastSetback.passes > 100; }
    /// Nothing while it refuses all.
    [[nodiscard]] std::optional<double> perSecond() const;

private:
    /// From a refusal to the next row that gets through.
    struct Setback {
        Time since;
        int waits = 0;
        double lastWait = 0;
    };
    /// The rows that have got through since some time.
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
    bool m_hasLetThrough;
    bool m_isSearching = true;
    bool m_isHopeless = false;
    Time m_nextStart{0};
    Time m_reactedAt{-1};
    std::optional<Time> m_refusingSince;
    std::optional<Setback> m_setback;
    double m_lastSetbackLength = 0;
    std::optional<Count> m_sinceFirstSetback;
    Count m_sinceLastSetback{Time(0)};
};

} // namespace batchfetch
