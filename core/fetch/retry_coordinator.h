#pragma once

#include "fetch/http/dns_cache.h"
#include "fetch/mailbox.h"
#include "fetch/network_watch.h"
#include "fetch/retrier.h"

namespace batchfetch {

/// Takes every attempt that has ended, and keeps this computer's troubles from being its row's result: a lack
/// of descriptors or threads, a sleep, and for a patient batch an outage. The rest it leaves to the Retrier.
class RetryCoordinator : public QObject {
    Q_OBJECT

public:
    using Time = Scheduler::Time;
    /// All of it must outlive the desk.
    struct Batch {
        const FetchOptions &options;
        const QElapsedTimer &clock;
        Retrier &retrier;
        DnsCache &names;
        Mailbox &mailbox;
    };

    RetryCoordinator(Batch batch, LookupThreads &lookups, const Machine &machine);

    /// Posts the result, or that its row will be tried again, now or when the doubt about it is settled.
    void take(FetchResult result, const Hop &hop, bool othersAreRunning);
    /// False while a new attempt would only fail.
    bool allowsStart();
    [[nodiscard]] bool holdsRows() const { return !m_doubted.empty(); }
    [[nodiscard]] bool isNetworkDown() const { return m_network.isDown(); }
    /// Posts the rows that it holds.
    void stop();

Q_SIGNALS:
    void changed();

private:
    [[nodiscard]] Time now() const { return Time(m_batch.clock.elapsed()); }
    bool waitsForRoom(const FetchResult &result, bool othersAreRunning);
    void noteDisruption();
    void onFinding(NetworkWatch::Finding finding);
    void settle(FetchResult result);
    void postDoubted(bool asOffline);

    Batch m_batch;
    NetworkWatch m_network;
    SleepWatch m_sleep;
    std::vector<FetchResult> m_doubted;
    /// An attempt that began by then has been through an outage or a sleep.
    Time m_disruptedUntil{-1};
    Time m_wentDownAt{0};
    QTimer m_pauseForRoom;
    int m_triesWithoutRoom = 0;
};

} // namespace batchfetch
