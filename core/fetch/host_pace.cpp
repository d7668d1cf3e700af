#include "fetch/host_pace.h"

#include "fetch/retry_policy.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr std::array waitsForClosedHost{500.0, 2500.0, 7000.0};
constexpr auto maxRefusalTime = 90s;
constexpr double maxOwnWait = 15'000;
constexpr double minGap = 0.4; // rounds to 0
constexpr double maxGap = 60'000;

HostPace::Time roundedTime(double ms)
{
    return HostPace::Time(std::llround(ms));
}

} // namespace

void HostPace::noteStart(Time now)
{
    if (m_isHopeless)
        return;
    // One request is enough to test whether a wait has helped, but it must not delay the rest for long.
    const double forAnswer = m_streak ? std::min(m_streak->lastWait / 2, 1000.0) : 0;
    m_nextStart = std::max(m_nextStart, now + roundedTime(std::max(m_gap, forAnswer)));
}

HostPace::Time HostPace::reserveHop(Time now)
{
    // The attempt's previous request was accepted, so the wait has to come between the two requests.
    const Time turn = std::max(m_nextStart, now + roundedTime(m_streak ? m_streak->lastWait : 0));
    // Such a wait would block the lane for too long. If the request is refused, the row waits in the queue.
    if (turn - now > roundedTime(maxOwnWait))
        return now;
    noteStart(turn);
    return turn;
}

void HostPace::noteRefusal(Time startedAt, Time now, std::optional<Time> asked)
{
    m_refusingSince = m_refusingSince.value_or(now);
    // A request that was already in flight when we last slowed down gives no new information.
    const bool isNews = startedAt > m_reactedAt;
    const bool isClosed = !m_hasAccepted && m_streak && m_streak->waits == std::ssize(waitsForClosedHost);
    m_isHopeless = m_isHopeless || asked > maxRetryAfter || now - *m_refusingSince >= maxRefusalTime ||
                   (isNews && isClosed);
    if (m_isHopeless)
        return;
    Time wait = asked.value_or(0ms) + 1ms;
    if (isNews) {
        m_reactedAt = now;
        if (!m_streak)
            slowDown(now);
        const Time own = roundedTime(nextWait());
        wait = asked > 0ms && !m_hasAccepted ? wait : std::max(wait, own);
    }
    m_nextStart = std::max(m_nextStart, now + wait);
}

void HostPace::noteAccepted(Time startedAt)
{
    if (m_isHopeless) {
        m_gap = minGap;
        ++m_sinceLastStreak.passes;
        return;
    }
    m_hasAccepted = true;
    m_refusingSince.reset();
    ++m_sinceLastStreak.passes;
    if (m_sinceFirstStreak)
        ++m_sinceFirstStreak->passes;
    if (!m_streak)
        speedUp();
    else if (startedAt > m_streak->since)
        recover(startedAt);
}

std::optional<double> HostPace::perSecond() const
{
    if (!m_sinceFirstStreak || (m_streak && m_streak->waits > 2))
        return std::nullopt;
    return 1000 / m_gap;
}

void HostPace::slowDown(Time now)
{
    m_streak = RefusalStreak{now};
    if (!m_sinceFirstStreak)
        return;
    // A host that refuses some requests at any rate must not slow us down forever, so the rate never falls
    // far below the average at which it has accepted requests so far.
    const double slowest = m_sinceFirstStreak->passes > 0 ? m_sinceFirstStreak->averageGap(now) : maxGap;
    m_gap = std::min({m_gap * (m_isSearching ? 1.4 : 1.25), std::max(m_gap, slowest), maxGap});
    m_isSearching = false;
}

double HostPace::nextWait()
{
    const int before = m_streak->waits++;
    double &wait = m_streak->lastWait;
    if (!m_hasAccepted)
        wait = waitsForClosedHost.at(before);
    else
        wait = before == 0 ? m_gap : std::min(maxOwnWait, std::max(wait * 1.5, 100.0 * (before - 1)));
    return wait;
}

void HostPace::recover(Time startedAt)
{
    const auto length = double((startedAt - m_streak->since).count());
    if (!m_sinceFirstStreak) {
        m_sinceFirstStreak = Count{startedAt};
    } else if (m_streak->waits > 1 || length > 2 * m_gap + 5 || m_sinceLastStreak.passes < 3) {
        // The rate was far too high. The limit lies between our gap and the average gap including waits.
        const double between = std::sqrt(m_gap * m_sinceLastStreak.averageGap(startedAt));
        m_gap = std::max(m_gap,
                         std::min({between, 3 * m_gap, m_sinceFirstStreak->averageGap(startedAt), maxGap}));
    }
    m_lastStreakLength = std::min(length, 2000.0);
    m_sinceLastStreak = Count{startedAt};
    m_streak.reset();
}

void HostPace::speedUp()
{
    constexpr double quickest = 0.3;
    // The more a refusal costs, the more slowly we speed up. Long gaps shrink faster, since they cost time.
    const double cost = std::max(1.0, m_lastStreakLength / m_gap);
    const double step =
        (0.02 + 0.001 * m_sinceLastStreak.passes) / std::pow(cost, 1.3) + std::min(0.08, m_gap / 10'000);
    m_gap = std::max(minGap, m_gap * (1 - (m_isSearching ? quickest : std::min(step, quickest))));
}

} // namespace batchfetch
