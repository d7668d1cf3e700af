#include "fetch/retry_coordinator.h"

#include "base/text.h"

#include <QTime>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// Without a network rows fail at once, and the whole list would soon be held in memory.
constexpr std::size_t maxHeldResults = 128;
constexpr int maxTriesWithoutResources = 5;
constexpr auto resourcePause = 200ms;

bool mayBeOutage(Cause cause)
{
    return cause == Cause::Offline || cause == Cause::Timeout || cause == Cause::DnsFailure ||
           cause == Cause::Reset || cause == Cause::CutBody || cause == Cause::Proxy;
}

} // namespace

RetryCoordinator::RetryCoordinator(Batch batch, LookupThreads &lookups, const Machine &machine)
    : m_batch(std::move(batch)), m_network(machine, lookups), m_sleep(machine)
{
    connect(&m_network, &NetworkWatch::found, this, &RetryCoordinator::onNetworkChecked);
    connect(&m_sleep, &SleepWatch::woke, this, &RetryCoordinator::noteDisruption);
    connect(&m_sleep, &SleepWatch::woke, &m_network, &NetworkWatch::noteWaking);
}

void RetryCoordinator::take(InspectedResult result, const Hop &hop, bool othersAreRunning)
{
    m_sleep.check();
    if (waitsForResources(result, othersAreRunning)) {
        m_batch.retrier.requeue(result, now());
        return m_batch.post(RetryScheduled{result.index});
    }
    if (!mayBeOutage(result.cause)) {
        if (hop.answered && m_batch.options.patient)
            m_network.noteAnswer(hop);
    } else if (m_network.isWatching() && result.startedAt > m_disruptedUntil) {
        m_batch.post(RetryScheduled{result.index});
        m_network.scheduleCheck(hop.address.isNull() && !hop.isProxied(),
                                m_heldResults.size() + 1 >= maxHeldResults);
        return m_heldResults.push_back(std::move(result));
    }
    settle(std::move(result));
}

bool RetryCoordinator::allowsStart()
{
    m_sleep.check();
    return !m_network.isDown() && m_heldResults.size() < maxHeldResults && !m_resourcePause.isActive();
}

void RetryCoordinator::stop()
{
    m_network.stop();
    postHeldResults(m_network.isDown());
}

bool RetryCoordinator::waitsForResources(const InspectedResult &result, bool othersAreRunning)
{
    if (result.cause != Cause::Local) {
        m_triesWithoutResources = 0;
        return false;
    }
    if (othersAreRunning)
        return true;
    if (++m_triesWithoutResources > maxTriesWithoutResources)
        return false;
    m_resourcePause.start(resourcePause);
    return true;
}

void RetryCoordinator::noteDisruption()
{
    m_disruptedUntil = now();
    m_batch.names.forgetFailures();
}

void RetryCoordinator::onNetworkChecked(NetworkWatch::State state)
{
    switch (state) {
    case NetworkWatch::State::Down:
        m_wentDownAt = now();
        m_batch.post(Notice{Text::tr("The network was down at %1, so the batch waits for up to five minutes.")
                                .arg(QTime::currentTime().toString())});
        break;
    case NetworkWatch::State::Gone:
        m_batch.post(Notice{Text::tr("The network did not come back.")});
        postHeldResults(true);
        break;
    case NetworkWatch::State::Back:
        m_batch.post(
            Notice{Text::tr("The network is back, after a wait of %1.")
                       .arg(formatSeconds(std::chrono::ceil<std::chrono::seconds>(now() - m_wentDownAt)))});
        noteDisruption();
        [[fallthrough]];
    case NetworkWatch::State::Up:
        for (InspectedResult &result : std::exchange(m_heldResults, {}))
            settle(std::move(result));
    }
    Q_EMIT changed();
}

void RetryCoordinator::settle(InspectedResult result)
{
    const bool wasDisrupted = mayBeOutage(result.cause) && result.startedAt <= m_disruptedUntil;
    if ((wasDisrupted && m_batch.retrier.retryUncounted(result, now())) ||
        m_batch.retrier.retry(result, now()))
        m_batch.post(RetryScheduled{result.index});
    else
        m_batch.post(std::move(result));
}

void RetryCoordinator::postHeldResults(bool asOffline)
{
    for (InspectedResult &result : std::exchange(m_heldResults, {})) {
        if (asOffline) {
            result.outcome = Outcome::Connection;
            result.cause = Cause::Offline;
            result.message = Text::tr("The network was down. Fetch the row again.");
        }
        result.missedRetry = !asOffline;
        m_batch.post(std::move(result));
    }
}

} // namespace batchfetch
