#include "fetch/pacer.h"

#include "base/http.h"
#include "base/text.h"
#include "base/url/web_url.h"
#include "fetch/retry_policy.h"

#include <QRandomGenerator>

#include <cmath>

namespace batchfetch {
namespace {

// A URL that is always refused looks like a rate limit that has not ended yet, so the wait for each refused
// URL is bounded.
constexpr std::chrono::milliseconds waitPerRefusedRow = std::chrono::seconds(15);

} // namespace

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
        m_passed.insert({qHash(names.last()), qHash(originOf(hop.url))});
    }
    for (const QString &name : std::as_const(names)) {
        if (const auto found = m_limiters.find(name); found != m_limiters.end()) {
            Limiter &limiter = found->second;
            limiter.pace.noteAccepted(result.startedAt);
            if (limiter.refusedRows.remove(result.index)) {
                limiter.wastedTime = Time(0);
                limiter.hasWaitingHelped = true;
            }
            limiter.laterPasses += result.startedAt > limiter.firstRefusedStart ? 1 : 0;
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
    const HostPace fresh(m_passed.contains(qHash(name)));
    const auto [found, isNew] = m_limiters.try_emplace(name, Limiter{.name = name, .pace = fresh});
    Limiter &limiter = found->second;
    if (limiter.refusedRows.isEmpty()) {
        limiter.wastedTime = Time(0);
        limiter.firstRefusedStart = result.startedAt;
        limiter.laterPasses = 0;
    }
    const std::size_t url = qHash(firstUrlOf(result));
    limiter.refusedRows.insert(result.index, url);
    const auto giveUp = [&](const QString &why) {
        limiter.refusedRows.remove(result.index);
        return why;
    };
    if (limiter.refusedRows.size() == 1 && limiter.laterPasses >= 3 && result.attempts >= 4 &&
        !limiter.hasWaitingHelped)
        return giveUp(Text::tr("The host accepts other URLs, but keeps refusing this one."));
    const bool startsAnew = isNew || limiter.pace.isOver();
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

std::optional<QString> Pacer::abandon(const FetchResult &earlier)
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

bool Pacer::hasPassedAt(const QString &url) const
{
    return m_passed.contains(qHash(originOf(url)));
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
