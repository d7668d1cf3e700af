#include "fetch/dns_prefetcher.h"

#include <algorithm>

namespace batchfetch {
namespace {

constexpr std::chrono::milliseconds slowLookup{250};

} // namespace

DnsPrefetcher::DnsPrefetcher(Scheduler &scheduler, DnsCache &names, NameOfRow nameOfRow, int concurrency)
    : m_scheduler(scheduler), m_names(names), m_nameOfRow(std::move(nameOfRow)),
      m_maxAhead(std::max(std::clamp(4 * std::min(concurrency, 64), 64, 256), concurrency)),
      m_nextHost(scheduler.startsHeld() ? 0 : scheduler.hostCount())
{
}

void DnsPrefetcher::advanceTo(Time now)
{
    m_now = now;
    for (; !m_recent.empty(); m_recent.pop_front()) {
        const Recent &oldest = m_recent.front();
        if (!m_lookingUp.contains(oldest.host))
            continue;
        if (oldest.slowAt > now)
            break;
        m_ahead.remove(oldest.host);
    }
    // Expired names have a higher bound, so that they need not wait for later rows to start.
    while (!m_expired.empty() && m_ahead.size() < 2 * m_maxAhead && prepare(m_expired.front()))
        m_expired.pop_front();
    while (m_nextHost < m_scheduler.hostCount() && m_ahead.size() < m_maxAhead && prepare(m_nextHost))
        ++m_nextHost;
}

bool DnsPrefetcher::admit(int row, const QString &name)
{
    const int host = m_scheduler.hostOf(row);
    m_ahead.remove(host);
    if (name.isEmpty() || m_names.isKnown(name))
        return true;
    m_scheduler.setHeld(host, true);
    m_expired.push_back(host);
    return false;
}

bool DnsPrefetcher::expectsRowBefore(int row) const
{
    return std::ranges::any_of(m_lookingUp, [&](int host) { return m_scheduler.firstRowOf(host) < row; });
}

std::optional<DnsPrefetcher::Time> DnsPrefetcher::nextWake() const
{
    return m_recent.empty() ? std::nullopt : std::optional(m_recent.front().slowAt);
}

bool DnsPrefetcher::prepare(int host)
{
    // A host that was added for a visit has no row.
    if (m_scheduler.firstRowOf(host) < 0) {
        m_scheduler.setHeld(host, false);
        return true;
    }
    const QString name = m_nameOfRow(m_scheduler.firstRowOf(host));
    const bool needsLookup = !name.isEmpty() && !m_names.isKnown(name);
    if (needsLookup && !m_names.hasSpareThread())
        return false;
    m_ahead.insert(host);
    if (!needsLookup) {
        m_scheduler.setHeld(host, false);
        return true;
    }
    m_lookingUp.insert(host);
    m_recent.push_back({host, m_now + slowLookup});
    m_names.await(name, this, [this, host](const DnsCache::Answer & /*answer*/) {
        m_lookingUp.remove(host);
        m_ahead.insert(host);
        m_scheduler.setHeld(host, false);
        Q_EMIT hostReleased();
    });
    return true;
}

} // namespace batchfetch
