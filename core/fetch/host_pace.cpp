#include "fetch/host_pace.h"

#include "fetch/retry_policy.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr std::array waitsForClosedHost{500.0, 2500.0, 7000.0};
constexpr auto longestRefusal = 90s;
constexpr double longestOwnWait = 15'000;
constexpr double shortestGap = 0.4; // which is rounded to none
constexpr double longestGap = 60'000;

HostPace::Time roundedTime(double milliseconds)
{
    return HostPace::Time(std::llround(milliseconds));
}

} // namespace

void HostPace::noteStart(Time now)
{
    if (m_isHopeless)
        return;
    // One row is enough to see whether a wait has helped, but it must not hold up the rest for long if it
    // has.
    const double forAnswer = m_setback ? std::min(m_setback->lastWait / 2, 1000.0) : 0;
    m_nextStart = std::max(m_nextStart, now + roundedTime(std::max(m_gap, forAnswer)));
}

HostPace::Time HostPace::reserveHop(Time now)
{
    // The request before it got through, so it is this gap that the waits must try.
    const Time turn = std::max(m_nextStart, now + roundedTime(m_setback ? m_setback->lastWait : 0));
    // It would hold its lane for too long. Refused, it waits in the queue.
    if (turn - now > roundedTime(longestOwnWait))
        return now;
    noteStart(turn);
    return turn;
}

void HostPace::noteRefusal(Time startedAt, Time now, std::optional<Time> asked)
{
    m_refusingSince = m_refusingSince.value_or(now);
    // One that was on its way when we last slowed down says nothing new.
    const bool isNews = startedAt > m_reactedAt;
    const bool isClosed = !m_hasLetThrough && m_setback && m_setback->waits == std::ssize(waitsForClosedHost);
    m_isHopeless = m_isHopeless || asked > longestRetryAfter || now - *m_refusingSince >= longestRefusal ||
                   (isNews && isClosed);
    if (m_isHopeless)
        return;
    Time wait = asked.value_or(0ms) + 1ms;
    if (isNews) {
        m_reactedAt = now;
        if (!m_setback)
            slowDown(now);
        const Time own = roundedTime(nextWait());
        wait = asked > 0ms && !m_hasLetThrough ? wait : std::max(wait, own);
    }
    m_nextStart = std::max(m_nextStart, now + wait);
}

void HostPace::notePass(Time startedAt)
{
    if (m_isHopeless) {
        m_gap = shortestGap;
        ++m_sinceLastSetback.passes;
        return;
    }
    m_hasLetThrough = true;
    m_refusingSince.reset();
    ++m_sinceLastSetback.passes;
    if (m_sinceFirstSetback)
        ++m_sinceFirstSetback->passes;
    if (!m_setback)
        speedUp();
    else if (startedAt > m_setback->since)
        recover(startedAt);
}

std::optional<double> HostPace::perSecond() const
{
    if (!m_sinceFirstSetback || (m_setback && m_setback->waits > 2))
        return std::nullopt;
    return 1000 / m_gap;
}

void HostPace::slowDown(Time now)
{
    m_setback = Setback{now};
    if (!m_sinceFirstSetback)
        return;
    // A host that refuses some rows at any pace must not be slowed without end, so never go far below the
    // pace at which it has let rows through all along.
    const double slowest =
        m_sinceFirstSetback->passes > 0 ? m_sinceFirstSetback->averageGap(now) : longestGap;
    m_gap = std::min({m_gap * (m_isSearching ? 1.4 : 1.25), std::max(m_gap, slowest), longestGap});
    m_isSearching = false;
}

double HostPace::nextWait()
{
    const int before = m_setback->waits++;
    double &wait = m_setback->lastWait;
    if (!m_hasLetThrough)
        wait = waitsForClosedHost.at(before);
    else
        wait = before == 0 ? m_gap : std::min(longestOwnWait, std::max(wait * 1.5, 100.0 * (before - 1)));
    return wait;
}

void HostPace::recover(Time startedAt)
{
    const auto length = double((startedAt - m_setback->since).count());
    if (!m_sinceFirstSetback) {
        m_sinceFirstSetback = Count{startedAt};
    } else if (m_setback->waits > 1 || length > 2 * m_gap + 5 || m_sinceLastSetback.passes < 3) {
        // It was no near miss. The limit lies between our gap and the average one that the waits made of it.
        const double between = std::sqrt(m_gap * m_sinceLastSetback.averageGap(startedAt));
        m_gap = std::max(
            m_gap, std::min({between, 3 * m_gap, m_sinceFirstSetback->averageGap(startedAt), longestGap}));
    }
    m_lastSetbackLength = std::min(length, 2000.0);
    m_sinceLastSetback = Count{startedAt};
    m_setback.reset();
}

void HostPace::speedUp()
{
    constexpr double quickest = 0.3;
    // The more rows a refusal costs, the more get through before the next is risked. Where gaps are long,
    // time counts for more than that.
    const double cost = std::max(1.0, m_lastSetbackLength / m_gap);
    const double step =
        (0.02 + 0.001 * m_sinceLastSetback.passes) / std::pow(cost, 1.3) + std::min(0.08, m_gap / 10'000);
    m_gap = std::max(shortestGap, m_gap * (1 - (m_isSearching ? quickest : std::min(step, quickest))));
}

} // namespace batchfetch
