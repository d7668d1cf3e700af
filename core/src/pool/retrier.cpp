#include "pool/retrier.h"

#include "pool/retry_policy.h"
#include "support/cause.h"
#include "support/text.h"

#include <QRandomGenerator>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// For a network that comes and goes.
constexpr int mostExcuses = 5;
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

void explainLongWait(FetchResult &result, std::chrono::milliseconds asked)
{
    appendSentence(result.message, Text::tr("The server asks for a wait of %1, so it was not tried again.")
                                       .arg(formatSeconds(std::chrono::ceil<std::chrono::seconds>(asked))));
}

} // namespace

Retrier::Retrier(const FetchOptions &options, Scheduler &scheduler)
    : m_options(options), m_scheduler(scheduler), m_hasLetThrough(scheduler.hostCount())
{
}

void Retrier::noteStart(int row, Time now)
{
    m_waiting.erase(row);
    const int host = m_scheduler.hostOf(row);
    if (const auto pace = m_paces.find(host); pace != m_paces.end() && !pace->second.isHopeless()) {
        pace->second.noteStart(now);
        m_scheduler.pauseHost(host, pace->second.nextStart());
        m_lastPacedRow = m_scheduler.hasRowsLeft(m_scheduler.hostOf(m_lastPacedRow)) ? m_lastPacedRow : row;
    }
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

const FetchResult *Retrier::earlier(int row) const
{
    const auto found = m_waiting.find(row);
    return found == m_waiting.end() ? nullptr : &found->second;
}

std::optional<std::pair<int, std::optional<double>>> Retrier::pacedHost() const
{
    const auto pace = m_lastPacedRow < 0 ? m_paces.end() : m_paces.find(m_scheduler.hostOf(m_lastPacedRow));
    if (pace == m_paces.end() || pace->second.isHopeless() || !m_scheduler.hasRowsLeft(pace->first))
        return std::nullopt;
    return std::pair(m_lastPacedRow, pace->second.perSecond());
}

bool Retrier::decide(FetchResult &result, Time now)
{
    if (!m_options.patient)
        return retryAsAllowed(result, now);
    if (asksToSlowDown(result))
        return slowDownFor(result, now);
    if (result.status && result.cause != Cause::Challenge)
        notePass(result);
    return retryAsAllowed(result, now) || giveLastChance(result, now);
}

void Retrier::notePass(const FetchResult &result)
{
    const int host = m_scheduler.hostOf(rowOf(result));
    m_hasLetThrough[host] = true;
    m_anyHasLetThrough = true;
    if (const auto pace = m_paces.find(host); pace != m_paces.end()) {
        pace->second.notePass(result.startedAt);
        if (pace->second.isOver())
            m_paces.erase(pace);
    }
}

bool Retrier::slowDownFor(FetchResult &result, Time now)
{
    const int host = m_scheduler.hostOf(rowOf(result));
    HostPace &pace = m_paces.try_emplace(host, m_hasLetThrough[host]).first->second;
    const auto asked = retryAfter(result, QDateTime::currentDateTimeUtc());
    pace.noteRefusal(result.startedAt, now, asked);
    if (pace.isHopeless()) {
        if (asked > longestRetryAfter)
            explainLongWait(result, *asked);
        else
            appendSentence(result.message, Text::tr("Waiting did not help with this host."));
        return false;
    }
    m_lastPacedRow = rowOf(result);
    m_scheduler.pauseHost(host, pace.nextStart());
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
        explainLongWait(result, *asked);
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
        m_anyHasLetThrough && (result.cause == Cause::Offline || result.cause == Cause::Proxy);
    if (!(wasCutOff || isPassingFault(result)) ||
        retryAfter(result, QDateTime::currentDateTimeUtc()) > longestRetryAfter ||
        std::exchange(m_tries[rowOf(result)].hadLastChance, true))
        return false;
    requeueLast(result, now + jitteredBackoff(1));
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
