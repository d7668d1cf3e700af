#include "fetch/pacer.h"

#include "base/http.h"
#include "base/text.h"
#include "base/url/web_url.h"
#include "fetch/retry_policy.h"

#include <QRandomGenerator>
#include <QSet>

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

// A URL that is always refused looks like a rate limit that has not ended yet, so the wait for each refused
// URL is bounded.
constexpr std::chrono::milliseconds waitPerRefusedRow = std::chrono::seconds(15);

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
        ++m_sinceLastStreak.accepted;
        return;
    }
    m_hasAccepted = true;
    m_refusingSince.reset();
    ++m_sinceLastStreak.accepted;
    if (m_sinceFirstStreak)
        ++m_sinceFirstStreak->accepted;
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
    const double slowest = m_sinceFirstStreak->accepted > 0 ? m_sinceFirstStreak->averageGap(now) : maxGap;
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
    } else if (m_streak->waits > 1 || length > 2 * m_gap + 5 || m_sinceLastStreak.accepted < 3) {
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
        (0.02 + 0.001 * m_sinceLastStreak.accepted) / std::pow(cost, 1.3) + std::min(0.08, m_gap / 10'000);
    m_gap = std::max(minGap, m_gap * (1 - (m_isSearching ? quickest : std::min(step, quickest))));
}

bool Pacer::admit(int row, Time now)
{
    const int host = m_scheduler.hostOf(row);
    const Limiter *limiter = limiterOf(host);
    if (!limiter || limiter->pace.nextStart() <= now)
        return true;
    pause(host, *limiter);
    return false;
}

void Pacer::noteStart(int row, Time now)
{
    const int host = m_scheduler.hostOf(row);
    if (Limiter *limiter = limiterOf(host)) {
        limiter->pace.noteStart(now);
        pause(host, *limiter);
    }
}

Pacer::Time Pacer::waitBeforeHop(const QString &name, Time now)
{
    const auto found = m_limiters.find(name);
    return found != m_limiters.end() && found->second.isPacing() ? found->second.pace.reserveHop(now) - now
                                                                 : Time(0);
}

void Pacer::noteAccepted(const FetchResult &result)
{
    QStringList names;
    for (const Redirect &hop : result.redirects + QList{Redirect{result.finalUrl}}) {
        names.append(hostOf(hop.url));
        m_accepting.insert({qHash(names.last()), qHash(originOf(hop.url))});
    }
    for (const QString &name : std::as_const(names)) {
        if (const auto found = m_limiters.find(name); found != m_limiters.end()) {
            Limiter &limiter = found->second;
            limiter.pace.noteAccepted(result.startedAt);
            if (limiter.refusedRows.remove(result.index)) {
                limiter.wastedTime = Time(0);
                limiter.hasWaitingHelped = true;
            }
            limiter.laterAccepted += result.startedAt > limiter.firstRefusedStart ? 1 : 0;
        }
    }
    // A link shortener must not be slowed to the rate of just one of its targets.
    const auto following = m_following.find(m_scheduler.hostOf(static_cast<int>(result.index)));
    if (following != m_following.end() && !names.contains(following->second.limiter->name))
        m_following.erase(following);
}

std::optional<QString> Pacer::noteRefusal(const FetchResult &result, Time now, bool mayDefer)
{
    const QString name = hostOf(result.finalUrl);
    const HostPace fresh(m_accepting.contains(qHash(name)));
    const auto [found, isNew] = m_limiters.try_emplace(name, Limiter{.name = name, .pace = fresh});
    Limiter &limiter = found->second;
    if (limiter.refusedRows.isEmpty()) {
        limiter.wastedTime = Time(0);
        limiter.firstRefusedStart = result.startedAt;
        limiter.laterAccepted = 0;
    }
    const std::size_t url = qHash(firstUrlOf(result));
    limiter.refusedRows.insert(result.index, url);
    const auto giveUp = [&](const QString &why) {
        limiter.refusedRows.remove(result.index);
        return why;
    };
    if (limiter.refusedRows.size() == 1 && limiter.laterAccepted >= 3 && result.attempts >= 4 &&
        !limiter.hasWaitingHelped)
        return giveUp(Text::tr("The host accepts other URLs, but keeps refusing this one."));
    const bool startsAnew = isNew || limiter.pace.canStopPacing();
    if (startsAnew) {
        limiter.pace = fresh;
        limiter.longWait.reset();
    }

    const int host = m_scheduler.hostOf(static_cast<int>(result.index));
    Following &following = m_following[host];
    if (following.limiter != &limiter) {
        following = {&limiter, now};
        ++limiter.followers;
    }
    // An attempt that did not keep to the pace says nothing about it.
    const bool keptPace = startsAnew || result.startedAt > following.since;
    const auto asked = retryAfter(result, QDateTime::currentDateTimeUtc());
    HostPace pace = limiter.pace;
    pace.noteRefusal(keptPace ? result.startedAt : Time::min(), now, asked);
    if (!pace.isHopeless() && (limiter.abandonedUrls.contains(url) ||
                               !spendOnWait(limiter, result.startedAt, pace.nextStart(), asked))) {
        const QString why = asked > waitPerRefusedRow ? describeLongWait(*asked)
                                                      : Text::tr("Waiting did not help with this URL.");
        if (mayDefer && result.attempts == 1 && m_scheduler.hasRowsLeft(host)) {
            limiter.deferred.insert(result.index, why);
            return std::nullopt;
        }
        limiter.abandonedUrls.insert(url);
        return giveUp(why);
    }
    limiter.deferred.clear();
    limiter.pace = pace;
    if (asked > maxRetryAfter)
        limiter.longWait = asked;
    if (pace.isHopeless())
        return giveUp(limiter.longWait ? describeLongWait(*limiter.longWait)
                                       : Text::tr("Waiting did not help with this host."));
    pause(host, limiter);
    return std::nullopt;
}

std::optional<QString> Pacer::reasonToGiveUp(const FetchResult &earlier)
{
    const auto found = m_limiters.find(hostOf(earlier.finalUrl));
    if (found == m_limiters.end() || !found->second.deferred.contains(earlier.index))
        return std::nullopt;
    found->second.refusedRows.remove(earlier.index);
    return found->second.deferred.take(earlier.index);
}

bool Pacer::spendOnWait(Limiter &limiter, Time startedAt, Time nextStart, std::optional<Time> asked)
{
    const Time spent =
        limiter.wastedTime + std::max(Time(0), nextStart - std::max(startedAt, limiter.spentUntil));
    // A URL that is listed twice counts once. With more URLs than this, HostPace gives up first anyway.
    constexpr qsizetype maxCounted = 8;
    QSet<std::size_t> urls;
    for (auto url = limiter.refusedRows.cbegin();
         url != limiter.refusedRows.cend() && urls.size() < maxCounted; ++url)
        urls.insert(*url);
    // A host that refuses two URLs has a rate limit, so its Retry-After is honoured.
    if (urls.size() < maxCounted &&
        spent > waitPerRefusedRow * urls.size() + (urls.size() > 1 ? asked.value_or(Time(0)) : Time(0)))
        return false;
    limiter.wastedTime = spent;
    limiter.spentUntil = std::max(limiter.spentUntil, nextStart);
    return true;
}

bool Pacer::hasAcceptedAt(const QString &url) const
{
    return m_accepting.contains(qHash(originOf(url)));
}

QString Pacer::describeWait() const
{
    const Limiter *limiter = limiterOf(m_shownHost);
    if (!limiter || !m_scheduler.hasRowsLeft(m_shownHost))
        return {};
    const auto perSecond = limiter->pace.perSecond();
    if (!perSecond)
        return Text::tr("%1 is limiting us: waiting").arg(limiter->name);
    const QString text = *perSecond >= 1 ? Text::tr("%1 is limiting us: %2 a second")
                                         : Text::tr("%1 is limiting us: %2 a minute");
    return text.arg(limiter->name, formatCount(std::lround(*perSecond * (*perSecond >= 1 ? 1 : 60))));
}

Pacer::Limiter *Pacer::limiterOf(int host) const
{
    const auto found = m_following.find(host);
    return found != m_following.end() && found->second.limiter->isPacing() ? found->second.limiter : nullptr;
}

void Pacer::pause(int host, const Limiter &limiter)
{
    // The jitter keeps thousands of hosts from all waking for a start that only one of them gets.
    const Time spread(QRandomGenerator::global()->bounded(limiter.followers / 8 + 1));
    m_scheduler.pauseHost(host, limiter.pace.nextStart() + spread);
    if (!limiterOf(m_shownHost) || !m_scheduler.hasRowsLeft(m_shownHost))
        m_shownHost = host;
}

QString describeLongWait(std::chrono::milliseconds asked)
{
    return Text::tr("The server asks for a wait of %1, so it was not tried again.")
        .arg(formatSeconds(std::chrono::ceil<std::chrono::seconds>(asked)));
}

} // namespace batchfetch
