#pragma once

#include "fetch/pacer.h"
#include "fetch/scheduler.h"

#include <map>

namespace batchfetch {

/// Decides which of a batch's rows are tried again and when, and tells the scheduler. It has no I/O.
class Retrier {
public:
    using Time = Scheduler::Time;

    /// All three must outlive it.
    Retrier(const FetchOptions &options, Scheduler &scheduler, Pacer &pacer);

    void noteStart(int row) { m_waiting.erase(row); }
    /// Queues the row if `retries` or patience gives it another attempt. Else the result is final, and may
    /// have gained a sentence on why.
    bool retry(FetchResult &result, Time now);
    /// The same for an attempt that an outage or a sleep has spoiled, which costs the row none of its own.
    bool excuse(const FetchResult &result, Time now);
    /// Queues the row, whatever has been tried.
    void requeue(const FetchResult &result, Time time);

    /// If the next row was set aside and is not to be tried again after all: takes it out of the scheduler,
    /// and returns its last result. See Pacer::abandon().
    std::optional<FetchResult> abandonNext(int laneHost);

    /// The last result of a row that is queued again, or null.
    [[nodiscard]] const FetchResult *earlier(int row) const;
    /// The same for all of them, when the batch stops.
    std::map<int, FetchResult> takeWaiting() { return std::exchange(m_waiting, {}); }

private:
    struct Tries {
        int retries = 0;
        int excuses = 0;
        bool hadLastChance = false;
    };

    bool decide(FetchResult &result, Time now);
    bool slowDownFor(FetchResult &result, Time now);
    bool retryAsAllowed(FetchResult &result, Time now);
    bool giveLastChance(const FetchResult &result, Time now);
    void requeueLast(const FetchResult &result, Time time);

    const FetchOptions &m_options;
    Scheduler &m_scheduler;
    Pacer &m_pacer;
    std::map<int, FetchResult> m_waiting;
    std::map<int, Tries> m_tries;
};

} // namespace batchfetch
