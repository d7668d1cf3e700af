#pragma once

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

/// "0.4 s", "12 s", "3 min 20 s", "2 h 5 min"
QString formatElapsed(std::chrono::milliseconds time);

} // namespace batchfetch
