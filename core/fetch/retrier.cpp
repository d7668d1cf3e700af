#include "fetch/retrier.h"

#include "base/cause.h"
#include "base/text.h"
#include "fetch/retry_policy.h"

#include <QRandomGenerator>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// Without this limit, a network that keeps going down would make a row repeat forever.
constexpr int maxUncountedRetries = 5;
constexpr std::chrono::milliseconds serverRestartTime = 5s;
// A row that is queued last keeps its result in memory. Above this number, rows are queued first instead.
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
    m_counts.erase(rowOf(result));
    return false;
}

bool Retrier::retryUncounted(const InspectedResult &result, Time now)
{
    if (++m_counts[rowOf(result)].uncountedRetries > maxUncountedRetries)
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
    const auto why = last ? m_pacer.reasonToGiveUp(*last) : std::nullopt;
    if (!why)
        return std::nullopt;
    m_scheduler.finish(m_scheduler.start(laneHost), true);
    m_counts.erase(row);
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
        return retryIfConfigured(result, now);
    if (asksToSlowDown(result))
        return retryRateLimited(result, now);
    // After a redirect, a request that failed still has the status of the hop before.
    if ((result.outcome == Outcome::Response || result.outcome == Outcome::Incomplete) &&
        result.cause != Cause::Challenge)
        m_pacer.noteAccepted(result);
    return retryIfConfigured(result, now) || retryTransientFailure(result, now);
}

bool Retrier::retryRateLimited(InspectedResult &result, Time now)
{
    const bool hasRetriesLeft = result.attempts <= m_options.retries;
    if (const auto whyNot = m_pacer.noteRefusal(result, now, !hasRetriesLeft)) {
        // Patient mode has given up, but the user may have asked for more attempts than it has made.
        if (hasRetriesLeft)
            return retryIfConfigured(result, now);
        appendSentence(result.message, *whyNot);
        return false;
    }
    // The row goes last, so that a row which is always refused cannot hide that the host accepts others.
    requeueLast(result, now);
    return true;
}

bool Retrier::retryIfConfigured(InspectedResult &result, Time now)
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
    int &retries = m_counts[rowOf(result)].retries;
    if (retries == m_options.retries)
        return false;
    ++retries;
    requeue(result, now + (asked > 0ms ? 0ms : jitteredBackoff(retries)));
    return true;
}

bool Retrier::retryTransientFailure(const InspectedResult &result, Time now)
{
    // The network may have had an outage that was too short for NetworkWatch to detect.
    const bool wasCutOff =
        m_pacer.hasAnyAccepted() && (result.cause == Cause::Offline || result.cause == Cause::Proxy);
    const bool mayBeRestarting = result.cause == Cause::Refused && m_pacer.hasAcceptedAt(result.finalUrl);
    if (!(wasCutOff || mayBeRestarting || isTransientFailure(result)) ||
        retryAfter(result, QDateTime::currentDateTimeUtc()) > maxRetryAfter ||
        std::exchange(m_counts[rowOf(result)].hadTransientRetry, true))
        return false;
    requeueLast(result, now + (mayBeRestarting ? serverRestartTime : jitteredBackoff(1)));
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
