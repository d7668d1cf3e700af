#pragma once

#include "lists/run_list.h"

#include <batchfetch/batch_fetcher.h>

#include <chrono>
#include <deque>

namespace batchfetch {

/// Limits for the estimate of the remaining time.
struct TimeBounds {
    std::chrono::milliseconds min{0};
    std::chrono::milliseconds max = std::chrono::milliseconds::max();
    /// It is false if further rows may be found.
    bool isKnown = true;
};

/// Describes the progress of a running batch.
class ProgressText {
public:
    /// Returns, for example, "120 of 300 done · 8 active · 41/s · 4.4 s left · at the per-host limit".
    /// `waitingFor` replaces the last part.
    QString describe(const Progress &progress, std::chrono::milliseconds elapsed,
                     const QString &waitingFor = {}, TimeBounds bounds = {});

private:
    /// The elapsed time and the finished rows over the last few seconds, for the current rate.
    std::deque<std::pair<std::chrono::milliseconds, qsizetype>> m_samples{{{}, 0}};
};

/// Estimates the remaining time from the hosts with many rows. The overall rate would underestimate it,
/// because fast hosts finish first and the remaining rows belong to slow ones.
class HostForecast {
public:
    using Time = std::chrono::milliseconds;

    /// `list` must outlive this object.
    HostForecast(const RunList &list, const QList<qsizetype> &indexes, const FetchOptions &options);

    /// `taken` is unset for a row that was not requested.
    void noteResult(qsizetype index, std::optional<Time> taken);
    /// `runningSince` has the start times of the active rows, on the same clock as `now`.
    [[nodiscard]] Time timeLeft(const QHash<qsizetype, Time> &runningSince, Time now) const;

private:
    struct Host {
        qsizetype left = 0;
        qsizetype answered = 0;
        Time taken{0};
    };

    [[nodiscard]] int hostOfRow(qsizetype index) const;

    const RunList &m_list;
    int m_concurrency;
    int m_perHost;
    Time m_hostDelay;
    /// The hosts with more rows than can run at once. Each is removed when its rows are done.
    QHash<int, Host> m_hosts;
};

} // namespace batchfetch
