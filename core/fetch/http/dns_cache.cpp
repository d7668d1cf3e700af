#include "fetch/http/dns_cache.h"

#include "base/logging.h"
#include "base/url/host.h"

#include <algorithm>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// getaddrinfo() does not report the TTL of an answer.
constexpr auto answerLifetime = 60s;
// A name in use is renewed this long before it expires, so that no lane waits for it.
constexpr auto renewalLead = 15s;
// A failure is kept long enough for the rows that were waiting for it. Later rows try again.
constexpr auto failureLifetimeInUse = 2s;

bool isFailure(const Lookup &lookup)
{
    return lookup.status != Lookup::Status::Found && lookup.status != Lookup::Status::NoSuchName;
}

/// A connection to 0.0.0.0 would reach this computer.
Lookup withoutUnspecified(Lookup lookup)
{
    if (lookup.addresses.removeIf(isUnspecified) > 0 && lookup.addresses.isEmpty())
        lookup.status = Lookup::Status::Blocked;
    return lookup;
}

} // namespace

DnsCache::DnsCache(LookupThreads &threads, QElapsedTimer clock, Time limit)
    : m_threads(threads), m_clock(clock), m_limit(limit)
{
}

std::optional<DnsCache::Answer> DnsCache::take(const QString &name)
{
    const auto known = m_known.find(name);
    if (known == m_known.end() || !isFresh(*known))
        return std::nullopt;
    const Answer answer = known->answer;
    if (isFailure(answer.lookup))
        known->expiresAt = std::min(known->expiresAt, now() + failureLifetimeInUse);
    else if (now() > known->askedAt + answerLifetime - renewalLead && hasSpareThread())
        lookUp(name);
    return answer;
}

bool DnsCache::isKnown(const QString &name) const
{
    const auto known = m_known.constFind(name);
    return known != m_known.cend() && isFresh(*known);
}

void DnsCache::await(const QString &name, QObject *owner, Waiter waiter)
{
    lookUp(name);
    m_pending[name].waiters.append({owner, std::move(waiter)});
}

void DnsCache::forgetFailure(const QString &name, Time time)
{
    const auto known = m_known.constFind(name);
    if (known != m_known.cend() && isFailure(known->answer.lookup) && known->askedAt < time)
        m_known.erase(known);
}

QList<QHostAddress> DnsCache::inOrder(const WebUrl &url, const QList<QHostAddress> &addresses) const
{
    if (addresses.size() < 2)
        return addresses;
    QList<QHostAddress> ordered = addresses;
    if (const qsizetype working = ordered.indexOf(m_working.value(url.origin())); working > 0)
        ordered.move(working, 0);
    for (auto next = ordered.begin() + 1; next != ordered.end(); ++next) {
        const auto family = std::prev(next)->protocol();
        const auto other = std::find_if(
            next, ordered.end(), [&](const QHostAddress &later) { return later.protocol() != family; });
        if (other != ordered.end())
            std::rotate(next, other, other + 1);
    }
    return ordered;
}

bool DnsCache::isFresh(const Known &known) const
{
    return now() < known.expiresAt &&
           (known.answer.lookup.status == Lookup::Status::Found || known.askedAt >= m_failuresValidFrom);
}

void DnsCache::lookUp(const QString &name)
{
    if (m_pending.contains(name))
        return;
    auto *limit = new QTimer(this);
    limit->setTimerType(Qt::PreciseTimer);
    limit->callOnTimeout(this, [=, this] { settle(name, limit, {Lookup::Status::Silent}); });
    m_pending.insert(name, {limit});
    const auto started = [=, this] {
        m_pending[name].askedAt = now();
        limit->start(m_limit);
    };
    m_threads.start({name, limit, started,
                     [=, this](const Lookup &lookup) { settle(name, limit, withoutUnspecified(lookup)); }});
}

void DnsCache::settle(const QString &name, QTimer *limit, const Lookup &lookup)
{
    // An answer that comes after the limit is dropped.
    if (m_pending.value(name).limit != limit)
        return;
    limit->stop();
    limit->deleteLater();
    const Pending pending = m_pending.take(name);
    const Answer answer{lookup, now() - pending.askedAt};
    qCDebug(httpLog) << "the lookup of" << name << "ends with status" << static_cast<int>(lookup.status)
                     << "and" << lookup.addresses << "after" << answer.took.count() << "ms";
    dropExpired();
    // If a renewal fails, the old answer stays until it expires, and the renewal is not repeated.
    if (isFailure(lookup) && isKnown(name))
        m_known[name].askedAt = pending.askedAt;
    else
        m_known.insert(name, {answer, pending.askedAt, now() + answerLifetime});
    for (const auto &[owner, waiter] : pending.waiters) {
        if (owner)
            waiter(answer);
    }
}

void DnsCache::dropExpired()
{
    if (now() < m_lastDrop + answerLifetime)
        return;
    m_lastDrop = now();
    m_known.removeIf([this](const QHash<QString, Known>::iterator &known) { return !isFresh(*known); });
}

} // namespace batchfetch
