#include "fetch/dispatcher.h"

#include <algorithm>

namespace batchfetch {

void Dispatcher::add(BatchOrder order)
{
    auto *run = new BatchRun(std::move(order));
    run->setParent(this);
    if (!run->options().bodyDirectory.isEmpty())
        m_spare.reserveFiles();
    connect(run, &BatchRun::laneFreed, this, [this](Lane *lane) { m_idle.push_back(lane); });
    connect(run, &BatchRun::changed, this, &Dispatcher::dispatch);
    m_customers.push_back({++m_ticks, run, 0});
    dispatch();
}

void Dispatcher::cancel(const Mailbox *batch)
{
    const auto found = std::find_if(m_customers.begin(), m_customers.end(), [&](const Customer &customer) {
        return customer.run->mailbox() == batch;
    });
    if (found != m_customers.end())
        found->run->stop(Outcome::Cancelled);
}

void Dispatcher::dispatch()
{
    while (Customer *customer = neediest()) {
        if (m_idle.empty() && std::ssize(m_lanes) == m_capacity)
            break;
        const Errand last = m_idle.empty() ? Errand() : m_lastErrand.value(m_idle.back());
        const int row = customer->run->takeRow(last.batch == customer->id ? last.host : HostIndex::none);
        customer->lastServed = ++m_ticks;
        customer->run->startAttempt(row, claimLane({customer->id, customer->run->scheduler().hostOf(row)}));
    }
    std::erase_if(m_customers, [](const Customer &customer) {
        const bool over = !customer.run->publish();
        if (over)
            customer.run->deleteLater();
        return over;
    });
}

/// The batch with the fewest requests in flight. Equals take turns.
Dispatcher::Customer *Dispatcher::neediest()
{
    const auto rank = [](const Customer &customer) {
        return std::pair(customer.run->scheduler().active(), customer.lastServed);
    };
    Customer *best = nullptr;
    for (Customer &customer : m_customers) {
        if (customer.run->wantsLane() && (!best || rank(customer) < rank(*best)))
            best = &customer;
    }
    return best;
}

Lane &Dispatcher::claimLane(Errand errand)
{
    if (m_idle.empty())
        m_idle.push_back(m_lanes.emplace_back(std::make_unique<Lane>(m_spare)).get());
    const auto connected = std::find_if(m_idle.rbegin(), m_idle.rend(),
                                        [&](const Lane *lane) { return m_lastErrand.value(lane) == errand; });
    const auto chosen = std::prev(connected == m_idle.rend() ? m_idle.end() : connected.base());
    Lane *lane = *chosen;
    m_idle.erase(chosen);
    m_lastErrand.insert(lane, errand);
    return *lane;
}

} // namespace batchfetch
