#include "fetch/retry_coordinator.h"

#include "base/text.h"

#include <QTime>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// Without a network rows fail at once, and the whole list would be in doubt in no time.
constexpr std::size_t mostDoubted = 128;
constexpr int mostTriesWithoutRoom = 5;
constexpr auto pauseForRoom = 200ms;

bool mayBeOurNetwork(Cause cause)
{
    return cause == Cause::Offline || cause == Cause::Timeout || cause == Cause::DnsFailure ||
           cause == Cause::Reset || cause == Cause::CutBody || cause == Cause::Proxy;
}

} // namespace

RetryCoordinator::RetryCoordinator(Batch batch, LookupThreads &lookups, const Machine &machine)
    : m_batch(batch), m_network(machine, lookups), m_sleep(machine)
{
    connect(&m_network, &NetworkWatch::found, this, &RetryCoordinator::onFinding);
    connect(&m_sleep, &SleepWatch::woke, this, &RetryCoordinator::noteDisruption);
    connect(&m_sleep, &SleepWatch::woke, &m_network, &NetworkWatch::noteWaking);
    m_pauseForRoom.setSingleShot(true);
    m_pauseForRoom.callOnTimeout(this, &RetryCoordinator::changed);
}

void RetryCoordinator::take(FetchResult result, const Hop &hop, bool othersAreRunning)
{
    m_sleep.check();
    if (waitsForRoom(result, othersAreRunning)) {
        m_batch.retrier.requeue(result, now());
        return m_batch.mailbox.post(RetryScheduled{result.index});
    }
    if (!mayBeOurNetwork(result.cause)) {
        if (hop.answered && m_batch.options.patient)
            m_network.noteAnswer(hop);
    } else if (m_network.isWatching() && result.startedAt > m_disruptedUntil) {
        m_batch.mailbox.post(RetryScheduled{result.index});
        m_network.doubt(hop.address.isNull() && !hop.isProxied(), m_doubted.size() + 1 >= mostDoubted);
        return m_doubted.push_back(std::move(result));
    }
    settle(std::move(result));
}

bool RetryCoordinator::allowsStart()
{
    m_sleep.check();
    return !m_network.isDown() && m_doubted.size() < mostDoubted && !m_pauseForRoom.isActive();
}

void RetryCoordinator::stop()
{
    m_network.stop();
    postDoubted(m_network.isDown());
}

bool RetryCoordinator::waitsForRoom(const FetchResult &result, bool othersAreRunning)
{
    if (result.cause != Cause::Local) {
        m_triesWithoutRoom = 0;
        return false;
    }
    if (othersAreRunning)
        return true;
    if (++m_triesWithoutRoom > mostTriesWithoutRoom)
        return false;
    m_pauseForRoom.start(pauseForRoom);
    return true;
}

void RetryCoordinator::noteDisruption()
{
    m_disruptedUntil = now();
    m_batch.names.forgetFailures();
}

void RetryCoordinator::onFinding(NetworkWatch::Finding finding)
{
    switch (finding) {
    case NetworkWatch::Finding::Down:
        m_wentDownAt = now();
        m_batch.mailbox.post(
            Notice{Text::tr("The network was down at %1, so the batch waits for up to five minutes.")
                       .arg(QTime::currentTime().toString())});
        break;
    case NetworkWatch::Finding::Gone:
        m_batch.mailbox.post(Notice{Text::tr("The network did not come back.")});
        postDoubted(true);
        break;
    case NetworkWatch::Finding::Back:
        m_batch.mailbox.post(
            Notice{Text::tr("The network is back, after a wait of %1.")
                       .arg(formatSeconds(std::chrono::ceil<std::chrono::seconds>(now() - m_wentDownAt)))});
        noteDisruption();
        [[fallthrough]];
    case NetworkWatch::Finding::Up:
        for (FetchResult &result : std::exchange(m_doubted, {}))
            settle(std::move(result));
    }
    Q_EMIT changed();
}

void RetryCoordinator::settle(FetchResult result)
{
    const bool wasDisrupted = mayBeOurNetwork(result.cause) && result.startedAt <= m_disruptedUntil;
    if ((wasDisrupted && m_batch.retrier.excuse(result, now())) || m_batch.retrier.retry(result, now()))
        m_batch.mailbox.post(RetryScheduled{result.index});
    else
        m_batch.mailbox.post(std::move(result));
}

void RetryCoordinator::postDoubted(bool asOffline)
{
    for (FetchResult &result : std::exchange(m_doubted, {})) {
        if (asOffline) {
            result.outcome = Outcome::Connection;
            result.cause = Cause::Offline;
            result.message = Text::tr("The network was down. Fetch the row again.");
        }
        m_batch.mailbox.post(std::move(result));
    }
}

} // namespace batchfetch
