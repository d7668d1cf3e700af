#include "fetch/retrier.h"

#include "base/cause.h"
#include "base/text.h"
#include "fetch/retry_policy.h"

#include <QRandomGenerator>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// For a network that comes and goes.
constexpr int mostExcuses = 5;
constexpr std::chrono::milliseconds timeToRestart = 5s;
// Each holds its last result in memory. Beyond this, a row does not wait for the rest of its host.
constexpr std::size_t mostWaitingLast = 10'000;

int rowOf(const FetchResult &result)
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

bool Retrier::retry(FetchResult &result, Time now)
{
    if (decide(result, now))
        return true;
    m_tries.erase(rowOf(result));
    return false;
}

bool Retrier::excuse(const FetchResult &result, Time now)
{
    if (++m_tries[rowOf(result)].excuses > mostExcuses)
        return false;
    requeue(result, now);
    return true;
}

void Retrier::requeue(const FetchResult &result, Time time)
{
    m_waiting.emplace(rowOf(result), result);
    m_scheduler.retryAt(rowOf(result), time);
}

std::optional<FetchResult> Retrier::abandonNext(int laneHost)
{
    const int row = m_scheduler.peek(laneHost);
    const FetchResult *last = earlier(row);
    const auto why = last ? m_pacer.abandon(*last) : std::nullopt;
    if (!why)
        return std::nullopt;
    m_scheduler.finish(m_scheduler.start(laneHost), true);
    m_tries.erase(row);
    FetchResult result = std::move(m_waiting.extract(row).mapped());
    appendSentence(result.message, *why);
    return result;
}

const FetchResult *Retrier::earlier(int row) const
{
    const auto found = m_waiting.find(row);
    return found == m_waiting.end() ? nullptr : &found->second;
}

bool Retrier::decide(FetchResult &result, Time now)
{
    if (!m_options.patient)
        return retryAsAllowed(result, now);
    if (asksToSlowDown(result))
        return slowDownFor(result, now);
    // After a redirect, a request that failed still has the status of the hop before.
    if ((result.outcome == Outcome::Response || result.outcome == Outcome::Incomplete) &&
        result.cause != Cause::Challenge)
        m_pacer.notePass(result);
    return retryAsAllowed(result, now) || giveLastChance(result, now);
}

bool Retrier::slowDownFor(FetchResult &result, Time now)
{
    const bool hasRetriesLeft = result.attempts <= m_options.retries;
    if (const auto whyNot = m_pacer.noteRefusal(result, now, !hasRetriesLeft)) {
        // Patience has run out, but the user may have asked for more attempts than it has made.
        if (hasRetriesLeft)
            return retryAsAllowed(result, now);
        appendSentence(result.message, *whyNot);
        return false;
    }
    // Last, so that a row which is refused at any pace keeps no other from showing that the host is open.
    requeueLast(result, now);
    return true;
}

bool Retrier::retryAsAllowed(FetchResult &result, Time now)
{
    if (m_options.retries == 0 || !isWorthRetrying(result))
        return false;
    const auto asked = retryAfter(result, QDateTime::currentDateTimeUtc());
    if (asked > longestRetryAfter) {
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

bool Retrier::giveLastChance(const FetchResult &result, Time now)
{
    // An outage may have been too short to be seen.
    const bool wasCutOff =
        m_pacer.hasAnyPassed() && (result.cause == Cause::Offline || result.cause == Cause::Proxy);
    const bool mayBeRestarting = result.cause == Cause::Refused && m_pacer.hasPassedAt(result.finalUrl);
    if (!(wasCutOff || mayBeRestarting || isPassingFault(result)) ||
        retryAfter(result, QDateTime::currentDateTimeUtc()) > longestRetryAfter ||
        std::exchange(m_tries[rowOf(result)].hadLastChance, true))
        return false;
    requeueLast(result, now + (mayBeRestarting ? timeToRestart : jitteredBackoff(1)));
    return true;
}

void Retrier::requeueLast(const FetchResult &result, Time time)
{
    if (m_waiting.size() >= mostWaitingLast)
        return requeue(result, time);
    m_waiting.emplace(rowOf(result), result);
    m_scheduler.retryLast(rowOf(result), time);
}

} // namespace batchfetch
