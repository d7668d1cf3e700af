#pragma once

#include "lists/run_list.h"

#include <batchfetch/batch_fetcher.h>

#include <chrono>
#include <deque>

namespace batchfetch {

/// What is known of the time that a batch still needs, whatever its rate.
struct TimeBounds {
    std::chrono::milliseconds least{0};
    std::chrono::milliseconds most = std::chrono::milliseconds::max();
};

/// Puts a running batch's progress into words.
class ProgressText {
public:
    /// "120 of 300 done · 8 active · 41/s · 4.4 s left · at the per-host limit". `waitingFor` stands in for
    /// the last part.
    QString describe(const Progress &progress, std::chrono::milliseconds elapsed,
                     const QString &waitingFor = {}, TimeBounds bounds = {});

private:
    /// (elapsed, done) over the last few seconds, so that the rate is the present one.
    std::deque<std::pair<std::chrono::milliseconds, qsizetype>> m_samples{{{}, 0}};
};

/// How long a batch must still take because of its larger hosts. The rate of finished rows cannot tell: it is
/// that of the quick hosts, while the rows that are left are those of the slow ones.
class HostForecast {
public:
    using Time = std::chrono::milliseconds;

    /// `list` must outlive it.
    HostForecast(const RunList &list, const QList<qsizetype> &indexes, const FetchOptions &options);

    /// `taken` is nothing for a row that was not requested.
    void noteResult(qsizetype index, std::optional<Time> taken);
    /// `runningSince` has the rows that are in flight, on the clock of `now`.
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
    /// Those with more rows than can run at once, for as long as they have any left.
    QHash<int, Host> m_hosts;
};

} // namespace batchfetch
