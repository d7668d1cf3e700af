#include "runs/progress_text.h"

#include "base/text.h"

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
        if (progress.done + progress.active < progress.total)
            parts.append(
                Text::tr("%1 left").arg(formatElapsed(std::min(std::max(left, bounds.least), bounds.most))));
    }
    if (!waitingFor.isEmpty())
        parts.insert(1, waitingFor); // where a narrow terminal does not cut it off
    else if (progress.wait != Progress::Wait::None)
        parts.append(describeWait(progress.wait));
    return parts.join(u" · ");
}

QString formatElapsed(std::chrono::milliseconds time)
{
    const qint64 seconds = std::chrono::round<std::chrono::seconds>(time).count();
    if (time < 100ms)
        return Text::tr("%1 ms").arg(time.count());
    if (seconds < 10)
        return Text::tr("%1 s").arg(std::chrono::duration<double>(time).count(), 0, 'f', 1);
    if (seconds < 60)
        return Text::tr("%1 s").arg(seconds);
    if (seconds < 3600)
        return Text::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60);
    return Text::tr("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60);
}

} // namespace batchfetch
