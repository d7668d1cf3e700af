#pragma once

#include "base/url/host_index.h"

#include <batchfetch/batch_fetcher.h>

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

namespace batchfetch {

/// The queue of one batch, which decides which row runs next. It has no I/O and no clock.
///
/// The next row is the first waiting row of a host that responds and would otherwise finish last. If there is
/// no such host, it is that of a host with the fewest requests in flight: the lane's last host if possible,
/// and otherwise the one with the earliest row. At concurrency 1, rows run in input order. Every step costs
/// O(log n).
class Scheduler {
public:
    using Time = std::chrono::milliseconds;

    static constexpr int firstFollowUp = 1 << 30;

    struct Rules {
        int concurrency = 1;
        int perHost = 0;
        Time hostDelay{0};
        /// See setHeld().
        bool startsHeld = false;
        /// The limit for the hosts from addHost(). With 0, only `concurrency` limits them.
        int perAddedHost = 0;
    };

    /// Rows whose host is HostIndex::none are never scheduled.
    Scheduler(const HostIndex &hosts, Rules rules);

    /// Ends the pauses and backoffs that are over at `now`.
    void advanceTo(Time now);
    [[nodiscard]] bool canStart() const { return m_active < m_rules.concurrency && !m_ready.empty(); }
    /// Takes the next row off the queue and returns it. Requires canStart(). `laneHost` is the host that the
    /// free lane last served, or HostIndex::none.
    int start(int laneHost);
    /// The row that start() would return.
    [[nodiscard]] int peek(int laneHost) const { return firstRowOf(chooseHost(laneHost)); }
    /// Whether the limits and the pauses would let a further request to the host start.
    [[nodiscard]] bool hasRoomAt(int host) const
    {
        const Host &state = m_hosts[host];
        return m_active < m_rules.concurrency && state.active < state.limit && !state.pausedUntil &&
               !state.awaitsRequest;
    }
    /// Counts a row that is not in the queue as in flight, until finish(). Requires hasRoomAt() its host.
    /// Its request comes later. If the host has a delay or `isPaced`, nothing else starts there until then.
    void startOutOfTurn(int row, bool isPaced);
    /// Call this once for each such row, when its request goes out or it ends without one.
    void noteLateRequest(int row);
    /// Ends a row's attempt. `answered` is whether its host replied.
    void finish(int row, bool answered);
    /// Queues a finished row again, ahead of the rest of its host, from `time` on.
    void retryAt(int row, Time time) { m_backoffs.emplace(time, row); }
    /// Like retryAt(), but the row also waits until its host has no other row waiting or in flight. If the
    /// host did not answer, later rows of other hosts go first, and its own retries do not wait for each
    /// other.
    void retryLast(int row, Time time);
    /// Returns the number of a further host.
    int addHost();
    /// Sets the host of a row that is neither waiting nor in flight.
    void setHostOf(int row, int host);
    /// Queues a row that the scheduler has not had yet, behind the rest of its host.
    void addRow(int row, int host);
    /// Queues a request that is no row, ahead of the rest of its host. It is then treated like a row, with a
    /// number from firstFollowUp on, which is returned.
    int addFollowUp(int host);
    /// Starts no row of a host while it is held.
    void setHeld(int host, bool held);
    /// Starts no row of that host before `time`.
    void pauseHost(int host, Time time);

    [[nodiscard]] int hostOf(int row) const
    {
        return row < firstFollowUp ? m_rows[row].host : m_followUps[row - firstFollowUp].host;
    }
    [[nodiscard]] int hostCount() const { return static_cast<int>(m_hosts.size()); }
    [[nodiscard]] bool startsHeld() const { return m_rules.startsHeld; }
    /// The first of the host's waiting rows, or -1.
    [[nodiscard]] int firstRowOf(int host) const { return m_hosts[host].firstRow; }
    [[nodiscard]] bool hasRowsLeft(int host) const
    {
        return m_hosts[host].waiting + m_hosts[host].active > 0;
    }
    [[nodiscard]] int active() const { return m_active; }
    [[nodiscard]] bool isDone() const { return m_active == 0 && m_waiting == 0 && m_backoffs.empty(); }
    /// When advanceTo() will next have something to do.
    [[nodiscard]] std::optional<Time> nextWake() const;
    /// Why no further row starts. It is valid once every row that could start has been offered a lane.
    [[nodiscard]] Progress::Wait waitReason() const;

private:
    static constexpr int noRow = -1;

    struct Row {
        int host = HostIndex::none;
        /// Each host's queue is a linked list.
        int next = noRow;
    };

    struct Host {
        int limit = 0;
        int firstRow = noRow;
        /// It is valid only while a row is waiting.
        int lastRow = noRow;
        int waiting = 0;
        int active = 0;
        /// The host takes its turn as if its first row were this much later in the list.
        int lag = 0;
        bool answers = false;
        bool held = false;
        bool awaitsRequest = false;
        std::optional<Time> pausedUntil;
    };

    [[nodiscard]] static bool isReady(const Host &host);
    [[nodiscard]] int chooseHost(int laneHost) const;
    Row &rowAt(int row) { return row < firstFollowUp ? m_rows[row] : m_followUps[row - firstFollowUp]; }
    void enqueue(int row);
    void applyHostDelay(int host);
    void pause(int host, Time time);
    void releaseLastRows(int host);
    /// Hosts are changed only through this, because the ordered sets are keyed on their state.
    template <typename Change>
    void update(int host, Change change);

    Rules m_rules;
    std::vector<Row> m_rows;
    std::vector<Row> m_followUps;
    std::vector<Host> m_hosts;
    std::set<std::tuple<int, int, int>> m_ready;         // (active, first row + lag, host)
    std::set<std::pair<int, int>> m_hostsByQueueLength;  // (waiting, host), of ready hosts that answer
    std::set<std::pair<Time, int>> m_pauses;             // (until, host)
    std::set<std::pair<Time, int>> m_backoffs;           // (until, row)
    std::multimap<int, std::pair<Time, int>> m_lastRows; // by host: (from, row)
    Time m_now{0};
    Time m_retryAfterEnd{0};
    int m_active = 0;
    int m_waiting = 0;
    int m_waitingOnPause = 0;
};

} // namespace batchfetch
