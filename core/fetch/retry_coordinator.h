#pragma once

#include "base/single_shot_timer.h"
#include "fetch/http/dns_cache.h"
#include "fetch/mailbox.h"
#include "fetch/network_watch.h"
#include "fetch/retrier.h"

namespace batchfetch {

/// Takes every attempt that has ended, and retries those that failed because of this computer: it ran out of
/// file descriptors or threads, it slept, or, in a patient batch, its network was down. The Retrier decides
/// about all other failures.
class RetryCoordinator : public QObject {
    Q_OBJECT

public:
    using Time = Scheduler::Time;
    /// The parts of the batch, which must outlive the coordinator.
    struct Batch {
        const FetchOptions &options;
        const QElapsedTimer &clock;
        Retrier &retrier;
        DnsCache &names;
        std::function<void(BatchEvent)> post;
    };

    RetryCoordinator(Batch batch, LookupThreads &lookups, const Machine &machine);

    /// Posts either the result or that its row will be retried. If an outage could explain the failure, the
    /// result is held until the network has been checked.
    void take(InspectedResult result, const Hop &hop, bool othersAreRunning);
    /// Returns false while a new attempt would only fail.
    bool allowsStart();
    [[nodiscard]] bool holdsRows() const { return !m_heldResults.empty(); }
    [[nodiscard]] bool isNetworkDown() const { return m_network.isDown(); }
    /// Posts the results that are held.
    void stop();

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] Time now() const { return Time(m_batch.clock.elapsed()); }
    bool waitsForResources(const InspectedResult &result, bool othersAreRunning);
    void noteDisruption();
    void onNetworkChecked(NetworkWatch::State state);
    void settle(InspectedResult result);
    void postHeldResults(bool asOffline);

    Batch m_batch;
    NetworkWatch m_network;
    SleepWatch m_sleep;
    std::vector<InspectedResult> m_heldResults;
    /// An attempt that started by this time was running during an outage or a sleep.
    Time m_disruptedUntil{-1};
    Time m_wentDownAt{0};
    SingleShotTimer m_resourcePause{[this] { Q_EMIT changed(); }};
    int m_triesWithoutResources = 0;
};

} // namespace batchfetch
