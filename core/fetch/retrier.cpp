#include "fetch/retrier.h"

#include "base/cause.h"
#include "base/text.h"
#include "fetch/retry_policy.h"

#include <QRandomGenerator>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// This limit is for a network that keeps going down.
constexpr int maxFreeRetries = 5;
constexpr std::chrono::milliseconds timeToRestart = 5s;
// Each such row keeps its last result in memory. Further rows do not wait for the rest of their host's rows.
constexpr std::size_t maxRowsQueuedLast = 10'000;

int rowOf(const InspectedResult &result)
{
    return static_cast<int>(result.index);
}

std::chrono::milliseconds jitteredBackoff(int attempts)
{
    return backoff(attempts, QRandomGenerator::global()->generateDouble());
}

} // namespace

Retrier::Retrier(const FetchOptions &options, Scheduler &scheduler, Pacer &pacer)
    : m_options(options), m_scheduler(scheduler), m_pacer(pacer)
{
}

bool Retrier::retry(InspectedResult &result, Time now)
{
    if (decide(result, now))
        return true;
    m_tries.erase(rowOf(result));
    return false;
}

bool Retrier::retryForFree(const InspectedResult &result, Time now)
{
    if (++m_tries[rowOf(result)].freeRetries > maxFreeRetries)
        return false;
    requeue(result, now);
    return true;
}

void Retrier::requeue(const InspectedResult &result, Time time)
{
    m_waiting.emplace(rowOf(result), result);
    m_scheduler.retryAt(rowOf(result), time);
}

std::optional<InspectedResult> Retrier::abandonNext(int laneHost)
{
    const int row = m_scheduler.peek(laneHost);
    const InspectedResult *last = earlier(row);
    const auto why = last ? m_pacer.abandon(*last) : std::nullopt;
    if (!why)
        return std::nullopt;
    m_scheduler.finish(m_scheduler.start(laneHost), true);
    m_tries.erase(row);
    InspectedResult result = std::move(m_waiting.extract(row).mapped());
    appendSentence(result.message, *why);
    return result;
}

const InspectedResult *Retrier::earlier(int row) const
{
    const auto found = m_waiting.find(row);
    return found == m_waiting.end() ? nullptr : &found->second;
}

bool Retrier::decide(InspectedResult &result, Time now)
{
    if (!m_options.patient)
        return retryAsAllowed(result, now);
    if (asksToSlowDown(result))
        return slowDownFor(result, now);
    // After a redirect, a request that failed still has the status of the hop before.
    if ((result.outcome == Outcome::Response || result.outcome == Outcome::Incomplete) &&
        result.cause != Cause::Challenge)
        m_pacer.noteAccepted(result);
    return retryAsAllowed(result, now) || retryOnceMore(result, now);
}

bool Retrier::slowDownFor(InspectedResult &result, Time now)
{
    const bool hasRetriesLeft = result.attempts <= m_options.retries;
    if (const auto whyNot = m_pacer.noteRefusal(result, now, !hasRetriesLeft)) {
        // Patient mode has given up, but the user may have asked for more attempts than it has made.
        if (hasRetriesLeft)
            return retryAsAllowed(result, now);
        appendSentence(result.message, *whyNot);
        return false;
    }
    // The row goes last, so that a row which is always refused cannot hide that the host accepts others.
    requeueLast(result, now);
    return true;
}

bool Retrier::retryAsAllowed(InspectedResult &result, Time now)
{
    if (m_options.retries == 0 || !isWorthRetrying(result))
        return false;
    const auto asked = retryAfter(result, QDateTime::currentDateTimeUtc());
    if (asked > maxRetryAfter) {
        appendSentence(result.message, describeLongWait(*asked));
        return false;
    }
    // The host's other rows wait even when this one has had its last attempt.
    if (asked)
        m_scheduler.pauseHost(m_scheduler.hostOf(rowOf(result)), now + *asked + 1ms);
    int &retries = m_tries[rowOf(result)].retries;
    if (retries == m_options.retries)
        return false;
    ++retries;
    requeue(result, now + (asked > 0ms ? 0ms : jitteredBackoff(retries)));
    return true;
}

bool Retrier::retryOnceMore(const InspectedResult &result, Time now)
{
    // An outage may have been too short to be seen.
    const bool wasCutOff =
        m_pacer.hasAnyPassed() && (result.cause == Cause::Offline || result.cause == Cause::Proxy);
    const bool mayBeRestarting = result.cause == Cause::Refused && m_pacer.hasPassedAt(result.finalUrl);
    if (!(wasCutOff || mayBeRestarting || isTransientFailure(result)) ||
        retryAfter(result, QDateTime::currentDateTimeUtc()) > maxRetryAfter ||
        std::exchange(m_tries[rowOf(result)].wasRetriedOnceMore, true))
        return false;
    requeueLast(result, now + (mayBeRestarting ? timeToRestart : jitteredBackoff(1)));
    return true;
}

void Retrier::requeueLast(const InspectedResult &result, Time time)
{
    if (m_waiting.size() >= maxRowsQueuedLast)
        return requeue(result, time);
    m_waiting.emplace(rowOf(result), result);
    m_scheduler.retryLast(rowOf(result), time);
}

} // namespace batchfetch
