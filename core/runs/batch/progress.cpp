#include "runs/batch/progress.h"

#include "base/text.h"
#include "base/url/host_index.h"
#include "runs/summary/tally.h"

#include <cmath>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

QString describeWait(Progress::Wait wait)
{
    switch (wait) {
    case Progress::Wait::None: break;
    case Progress::Wait::PerHostLimit: return Text::tr("at the per-host limit");
    case Progress::Wait::HostDelay: return Text::tr("waiting out the host delay");
    case Progress::Wait::RetryAfter: return Text::tr("waiting as a server asked (Retry-After)");
    case Progress::Wait::RetryBackoff: return Text::tr("waiting to retry");
    case Progress::Wait::PoolFull: return Text::tr("sharing connections with other batches");
    }
    return {};
}

} // namespace

QString ProgressText::describe(const Progress &progress, std::chrono::milliseconds elapsed,
                               const QString &waitingFor, TimeBounds bounds)
{
    m_samples.emplace_back(elapsed, progress.done);
    while (m_samples.size() > 2 && elapsed - m_samples.front().first > 10s)
        m_samples.pop_front();

    QStringList parts{Text::tr("%1 of %2 done").arg(formatCount(progress.done), formatCount(progress.total)),
                      Text::tr("%1 active").arg(progress.active)};
    const auto [since, doneThen] = m_samples.front();
    if (elapsed - since >= 500ms && progress.done > doneThen) {
        const double rate =
            double(progress.done - doneThen) / std::chrono::duration<double>(elapsed - since).count();
        const std::chrono::milliseconds left(
            std::llround(double(progress.total - progress.done) / rate * 1000));
        parts.append(Text::tr("%1/s").arg(rate < 10 ? QString::number(rate, 'f', 1)
                                                    : formatCount(std::llround(rate))));
        // Once only the slowest rows remain, the rate says nothing about how long they will take.
        if (bounds.isKnown && progress.done + progress.active < progress.total)
            parts.append(
                Text::tr("%1 left").arg(formatElapsed(std::min(std::max(left, bounds.min), bounds.max))));
    }
    if (!waitingFor.isEmpty())
        parts.insert(1, waitingFor); // A narrow terminal would cut off the end.
    else if (progress.wait != Progress::Wait::None)
        parts.append(describeWait(progress.wait));
    return parts.join(u" · ");
}

HostForecast::HostForecast(const RunList &list, const QList<qsizetype> &indexes, const FetchOptions &options)
    : m_list(list), m_concurrency(options.concurrency),
      m_perHost(options.perHost > 0 ? std::min(options.perHost, options.concurrency) : options.concurrency),
      m_hostDelay(options.hostDelay)
{
    std::vector<qint32> rows(list.counts.hosts);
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
        // If a host has not responded yet, assume that each row takes as long as its oldest active request.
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
    return m_list.counts.hosts > 1 && index < m_list.counts.rows ? m_list.hosts->hostOfRow[index]
                                                                 : HostIndex::none;
}

} // namespace batchfetch
