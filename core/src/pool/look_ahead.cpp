#include "pool/look_ahead.h"

#include <algorithm>

namespace batchfetch {
namespace {

constexpr std::chrono::milliseconds slowLookup{250};

} // namespace

LookAhead::LookAhead(Scheduler &scheduler, Names &names, NameOfRow nameOfRow, int concurrency)
    : m_scheduler(scheduler), m_names(names), m_nameOfRow(std::move(nameOfRow)),
      m_mostAhead(std::max(std::clamp(4 * std::min(concurrency, 64), 64, 256), concurrency)),
      m_nextHost(scheduler.startsHeld() ? 0 : scheduler.hostCount())
{
}

void LookAhead::advanceTo(Time now)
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
    for (; m_nextHost < m_scheduler.hostCount() && m_ahead.size() < m_mostAhead; ++m_nextHost) {
        const int row = m_scheduler.firstRowOf(m_nextHost);
        const QString name = m_nameOfRow(row);
        if (!name.isEmpty() && !m_names.hasSpareThread())
            break;
        m_ahead.insert(m_nextHost);
        if (!holdForLookup(row, name))
            m_scheduler.setHeld(m_nextHost, false);
    }
}

bool LookAhead::admit(int row, const QString &name)
{
    if (holdForLookup(row, name))
        return false;
    m_ahead.remove(m_scheduler.hostOf(row));
    return true;
}

bool LookAhead::expectsRowBefore(int row) const
{
    return std::any_of(m_recent.begin(), m_recent.end(), [&](const Recent &recent) {
        return recent.row < row && m_lookingUp.contains(recent.host);
    });
}

std::optional<LookAhead::Time> LookAhead::nextWake() const
{
    return m_recent.empty() ? std::nullopt : std::optional(m_recent.front().slowAt);
}

bool LookAhead::holdForLookup(int row, const QString &name)
{
    if (name.isEmpty() || m_names.isKnown(name))
        return false;
    const int host = m_scheduler.hostOf(row);
    m_scheduler.setHeld(host, true);
    m_lookingUp.insert(host);
    m_recent.push_back({host, row, m_now + slowLookup});
    m_names.await(name, this, [this, host](const Names::Answer & /*answer*/) {
        m_lookingUp.remove(host);
        m_ahead.insert(host);
        m_scheduler.setHeld(host, false);
        Q_EMIT hostReleased();
    });
    return true;
}

} // namespace batchfetch
