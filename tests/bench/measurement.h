#pragma once

#include <QStringList>

#include <functional>

namespace batchfetch::bench {

struct Measurement {
    double seconds = 0;
    /// The total for all threads.
    double processorSeconds = 0;
    /// The last sample, which is taken at most 10 ms before the program ends.
    double peakMb = 0;
    int exitCode = 0;
    /// The number of answered rows, for workloads in which a program may leave some unanswered.
    std::optional<qsizetype> answered{};
};

/// Returns a number from /proc/PID/status, such as VmRSS in KiB, or 0 if it is missing.
double statusOf(qint64 processId, const QString &field);
double peakMemoryMb(qint64 processId);

struct Watch {
    /// Called a hundred times a second. The program is stopped when it returns false.
    std::function<bool(qint64 processId)> shouldContinue{};
    /// If this is false, the output is discarded.
    bool leavesOutputUnread = false;
};

/// Runs a program until it ends. A crash is a fatal error.
Measurement measure(const QString &program, const QStringList &arguments, const Watch &watch = {});
/// Returns the run with the median time, but with the lowest number of answered rows of any run.
Measurement medianOf(QList<Measurement> runs);

} // namespace batchfetch::bench
