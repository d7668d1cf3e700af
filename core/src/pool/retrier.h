#pragma once

#include "pool/host_pace.h"
#include "pool/scheduler.h"

#include <map>

namespace batchfetch {

/// Decides which of a batch's rows are tried again and when, and tells the scheduler. It has no I/O.
class Retrier {
public:
    using Time = Scheduler::Time;

    /// Both must outlive it.
    Retrier(const FetchOptions &options, Scheduler &scheduler);

    void noteStart(int row, Time now);
    /// Queues the row if `retries` or patience gives it another attempt. Else the result is final, and may
    /// have gained a sentence on why.
    bool retry(FetchResult &result, Time now);
    /// The same for an attempt that an outage or a sleep has spoiled, which costs the row none of its own.
    bool excuse(const FetchResult &result, Time now);
    /// Queues the row, whatever has been tried.
    void requeue(const FetchResult &result, Time time);

    /// The last result of a row that is queued again, or null.
    [[nodiscard]] const FetchResult *earlier(int row) const;
    /// The same for all of them, when the batch stops.
    std::map<int, FetchResult> takeWaiting() { return std::exchange(m_waiting, {}); }
    /// The host that was last slowed down, if it still is and has rows left: one of them, and its pace.
    [[nodiscard]] std::optional<std::pair<int, std::optional<double>>> pacedHost() const;

private:
    struct Tries {
        int retries = 0;
        int excuses = 0;
        bool hadLastChance = false;
    };

    bool decide(FetchResult &result, Time now);
    void notePass(const FetchResult &result);
    bool slowDownFor(FetchResult &result, Time now);
    bool retryAsAllowed(FetchResult &result, Time now);
    bool giveLastChance(const FetchResult &result, Time now);
    void requeueLast(const FetchResult &result, Time time);

    const FetchOptions &m_options;
    Scheduler &m_scheduler;
    std::map<int, FetchResult> m_waiting;
    std::map<int, Tries> m_tries;
    std::map<int, HostPace> m_paces;
    std::vector<bool> m_hasLetThrough; // by host
    bool m_anyHasLetThrough = false;
    int m_lastPacedRow = -1;
};

} // namespace batchfetch
