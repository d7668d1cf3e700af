#include "fetch/scheduler.h"

#include <algorithm>

namespace batchfetch {

Scheduler::Scheduler(const HostIndex &hosts, Rules rules)
    : m_rules(rules), m_rows(hosts.hostOfRow.size()), m_hosts(hosts.rowsOfHost.size())
{
    for (int *limit : {&m_rules.perHost, &m_rules.perAddedHost}) {
        if (*limit <= 0 || *limit > m_rules.concurrency)
            *limit = m_rules.concurrency;
    }
    for (auto row = static_cast<int>(m_rows.size()); row-- > 0;) {
        m_rows[row].host = hosts.hostOfRow[row];
        if (hostOf(row) != HostIndex::none)
            enqueue(row);
    }
    for (int host = 0; host < std::ssize(m_hosts); ++host) {
        m_hosts[host].limit = m_rules.perHost;
        m_hosts[host].held = m_rules.startsHeld;
        if (isReady(m_hosts[host]))
            m_ready.emplace_hint(m_ready.end(), 0, m_hosts[host].firstRow, host);
    }
}

template <typename Change>
void Scheduler::update(int host, Change change)
{
    Host &state = m_hosts[host];
    m_ready.erase({state.active, state.firstRow + state.lag, host});
    m_hostsByQueueLength.erase({state.waiting, host});
    if (state.pausedUntil) {
        m_pauses.erase({*state.pausedUntil, host});
        m_waitingOnPause -= state.waiting;
    }

    change(state);

    if (state.pausedUntil) {
        m_pauses.emplace(*state.pausedUntil, host);
        m_waitingOnPause += state.waiting;
    }
    if (isReady(state)) {
        m_ready.emplace(state.active, state.firstRow + state.lag, host);
        if (state.answers)
            m_hostsByQueueLength.emplace(state.waiting, host);
    }
}

void Scheduler::advanceTo(Time now)
{
    m_now = now;
    while (!m_pauses.empty() && m_pauses.begin()->first <= now)
        update(m_pauses.begin()->second, [](Host &host) { host.pausedUntil.reset(); });
    while (!m_backoffs.empty() && m_backoffs.begin()->first <= now) {
        const int row = m_backoffs.extract(m_backoffs.begin()).value().second;
        update(hostOf(row), [&](Host &) { enqueue(row); });
    }
}

int Scheduler::start(int laneHost)
{
    Q_ASSERT(canStart());
    const int chosen = chooseHost(laneHost);
    Q_ASSERT(isReady(m_hosts[chosen]));
    const int row = m_hosts[chosen].firstRow;
    update(chosen, [&](Host &host) {
        host.firstRow = rowAt(row).next;
        --host.waiting;
        ++host.active;
    });
    --m_waiting;
    ++m_active;
    applyHostDelay(chosen);
    return row;
}

void Scheduler::startOutOfTurn(int row, bool isPaced)
{
    Q_ASSERT(hasRoomAt(hostOf(row)));
    update(hostOf(row), [&](Host &host) {
        ++host.active;
        host.awaitsRequest = isPaced || m_rules.hostDelay > Time::zero();
    });
    ++m_active;
}

void Scheduler::noteLateRequest(int row)
{
    update(hostOf(row), [](Host &host) { host.awaitsRequest = false; });
    applyHostDelay(hostOf(row));
}

void Scheduler::applyHostDelay(int host)
{
    if (m_rules.hostDelay > Time::zero())
        pause(host, m_now + m_rules.hostDelay);
}

void Scheduler::finish(int row, bool answered)
{
    Q_ASSERT(m_hosts[hostOf(row)].active > 0);
    update(hostOf(row), [&](Host &host) {
        --host.active;
        host.answers = answered;
    });
    --m_active;
    releaseLastRows(hostOf(row));
}

void Scheduler::retryLast(int row, Time time)
{
    m_lastRows.emplace(hostOf(row), std::pair(time, row));
    releaseLastRows(hostOf(row));
}

int Scheduler::addHost()
{
    Host &host = m_hosts.emplace_back();
    host.limit = m_rules.perAddedHost;
    host.held = m_rules.startsHeld;
    return hostCount() - 1;
}

void Scheduler::setHostOf(int row, int host)
{
    m_rows.resize(std::max(std::ssize(m_rows), std::ptrdiff_t{row} + 1));
    m_rows[row] = {host, noRow};
}

void Scheduler::addRow(int row, int host)
{
    setHostOf(row, host);
    update(host, [&](Host &state) {
        (state.waiting++ == 0 ? state.firstRow : rowAt(state.lastRow).next) = row;
        state.lastRow = row;
        state.lag = 0;
    });
    ++m_waiting;
}

int Scheduler::addFollowUp(int host)
{
    const int row = firstFollowUp + static_cast<int>(m_followUps.size());
    m_followUps.push_back({host, noRow});
    update(host, [&](Host &) { enqueue(row); });
    return row;
}

void Scheduler::setHeld(int host, bool held)
{
    update(host, [&](Host &state) { state.held = held; });
}

void Scheduler::pauseHost(int host, Time time)
{
    m_retryAfterEnd = std::max(m_retryAfterEnd, time);
    pause(host, time);
}

std::optional<Scheduler::Time> Scheduler::nextWake() const
{
    if (m_pauses.empty() && m_backoffs.empty())
        return std::nullopt;
    const auto earliest = [](const auto &times) {
        return times.empty() ? Time::max() : times.begin()->first;
    };
    return std::min(earliest(m_pauses), earliest(m_backoffs));
}

Progress::Wait Scheduler::waitReason() const
{
    if (m_active >= m_rules.concurrency)
        return Progress::Wait::None;
    if (canStart())
        return Progress::Wait::PoolFull;
    if (m_waitingOnPause > 0)
        return m_now < m_retryAfterEnd ? Progress::Wait::RetryAfter : Progress::Wait::HostDelay;
    if (m_waiting > 0)
        return Progress::Wait::PerHostLimit;
    return m_backoffs.empty() ? Progress::Wait::None : Progress::Wait::RetryBackoff;
}

bool Scheduler::isReady(const Host &host)
{
    return host.waiting > 0 && host.active < host.limit && !host.pausedUntil && !host.held &&
           !host.awaitsRequest;
}

int Scheduler::chooseHost(int laneHost) const
{
    const auto [fewest, row, earliest] = *m_ready.begin();
    if (m_rules.concurrency == 1)
        return earliest;

    // A host goes first if its rows need more rounds at the per-host limit than all rows need in total. Such
    // hosts cannot fill every lane, as their limits add up to less than their share of the queue.
    if (!m_hostsByQueueLength.empty()) {
        const auto [waiting, longest] = *m_hostsByQueueLength.rbegin();
        if (qint64{waiting} * m_rules.concurrency > qint64{m_waiting} * m_rules.perHost)
            return longest;
    }
    const bool keepsLane = laneHost != HostIndex::none && isReady(m_hosts[laneHost]) &&
                           m_hosts[laneHost].active == fewest && m_hosts[laneHost].lag == 0;
    return keepsLane ? laneHost : earliest;
}

void Scheduler::enqueue(int row)
{
    Host &host = m_hosts[hostOf(row)];
    rowAt(row).next = std::exchange(host.firstRow, row);
    if (host.waiting++ == 0)
        host.lastRow = row;
    ++m_waiting;
}

void Scheduler::releaseLastRows(int host)
{
    // Once a silent host has only second attempts left, they need not wait for each other.
    if (hasRowsLeft(host) && (m_hosts[host].lag == 0 || m_hosts[host].answers))
        return;
    const auto [first, end] = m_lastRows.equal_range(host);
    // Rows that have had no attempt go before those of a silent host, which would block their lanes again.
    // Only so many do, because the output waits for the earliest row.
    constexpr int rounds = 64;
    if (first != end)
        m_hosts[host].lag = m_hosts[host].answers ? 0 : rounds * std::min(m_rules.concurrency - 1, 256);
    for (auto last = first; last != end; ++last)
        m_backoffs.insert(last->second);
    m_lastRows.erase(first, end);
}

void Scheduler::pause(int host, Time time)
{
    update(host, [&](Host &state) { state.pausedUntil = std::max(time, state.pausedUntil.value_or(time)); });
}

} // namespace batchfetch
