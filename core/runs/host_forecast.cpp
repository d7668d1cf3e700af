#include "runs/host_forecast.h"

#include "base/url/host_index.h"

namespace batchfetch {

HostForecast::HostForecast(const RunList &list, const QList<qsizetype> &indexes, const FetchOptions &options)
    : m_list(list), m_concurrency(options.concurrency),
      m_perHost(options.perHost > 0 ? std::min(options.perHost, options.concurrency) : options.concurrency),
      m_hostDelay(options.hostDelay)
{
    std::vector<qint32> rows(list.shape.hosts);
    for (const qsizetype index : indexes) {
        if (const int host = hostOfRow(index); host >= 0)
            ++rows[host];
    }
    for (int host = 0; host < std::ssize(rows); ++host) {
        if (rows[host] > m_perHost)
            m_hosts.insert(host, {.left = rows[host]});
    }
}

void HostForecast::noteResult(qsizetype index, std::optional<Time> taken)
{
    const auto host = m_hosts.find(hostOfRow(index));
    if (host == m_hosts.end())
        return;
    host->answered += taken ? 1 : 0;
    host->taken += taken.value_or(Time(0));
    if (--host->left == 0)
        m_hosts.erase(host);
}

HostForecast::Time HostForecast::timeLeft(const QHash<qsizetype, Time> &runningSince, Time now) const
{
    struct Running {
        Time longest{0};
        Time together{0};
    };
    QHash<int, Running> running;
    for (const auto &[index, since] : runningSince.asKeyValueRange()) {
        Running &ofHost = running[hostOfRow(index)];
        ofHost.longest = std::max(ofHost.longest, now - since);
        ofHost.together += now - since;
    }
    Time slowest(0);
    Time work(0);
    for (const auto &[number, host] : m_hosts.asKeyValueRange()) {
        const Running begun = running.value(number);
        // A host that has not answered yet takes at least as long as it has been asked.
        const Time all =
            host.answered > 0 ? host.taken * host.left / host.answered : begun.longest * host.left;
        const Time ofHost = std::max(Time(0), all - begun.together);
        slowest = std::max({slowest, ofHost / m_perHost, Time(m_hostDelay * (host.left - 1))});
        work += ofHost;
    }
    return std::max(slowest, work / m_concurrency);
}

int HostForecast::hostOfRow(qsizetype index) const
{
    return m_list.shape.hosts > 1 && index < m_list.shape.rows ? m_list.hosts->hostOfRow[index]
                                                               : HostIndex::none;
}

} // namespace batchfetch
