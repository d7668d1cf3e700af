#pragma once

#include "fetch/http/inspector.h"
#include "fetch/pacer.h"
#include "fetch/scheduler.h"

#include <map>

namespace batchfetch {

/// Decides which of a batch's rows are tried again and when, and tells the scheduler. It has no I/O.
class Retrier {
public:
    using Time = Scheduler::Time;

    /// The arguments must outlive the retrier.
    Retrier(const FetchOptions &options, Scheduler &scheduler, Pacer &pacer);

    void noteStart(int row) { m_waiting.erase(row); }
    /// Queues the row again if `retries` or patient mode allows another attempt. Otherwise the result is
    /// final, and its message may have gained a sentence that says why.
    bool retry(InspectedResult &result, Time now);
    /// Queues the row again after an outage or a sleep. This does not count as one of its retries.
    bool retryUncounted(const InspectedResult &result, Time now);
    /// Queues the row again unconditionally.
    void requeue(const InspectedResult &result, Time time);

    /// If the pacer has given up on the next row, this removes it from the scheduler and returns its last
    /// result.
    std::optional<InspectedResult> abandonNext(int laneHost);

    /// The last result of a row that is queued again, or null.
    [[nodiscard]] const InspectedResult *earlier(int row) const;
    /// Takes the last results of all queued rows when the batch stops.
    std::map<int, InspectedResult> takeWaiting() { return std::exchange(m_waiting, {}); }

private:
    struct RetryCounts {
        int retries = 0;
        int uncountedRetries = 0;
        bool hadTransientRetry = false;
    };

    bool decide(InspectedResult &result, Time now);
    bool retryRateLimited(InspectedResult &result, Time now);
    bool retryIfConfigured(InspectedResult &result, Time now);
    bool retryTransientFailure(const InspectedResult &result, Time now);
    void requeueLast(const InspectedResult &result, Time time);

    const FetchOptions &m_options;
    Scheduler &m_scheduler;
    Pacer &m_pacer;
    std::map<int, InspectedResult> m_waiting;
    std::map<int, RetryCounts> m_counts;
};

} // namespace batchfetch
