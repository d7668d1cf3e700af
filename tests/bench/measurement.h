#pragma once

#include <QStringList>

#include <functional>

namespace batchfetch::bench {

struct Measurement {
    double seconds = 0;
    /// Of all its threads.
    double processorSeconds = 0;
    /// As of the last look, at most 10 ms before its end.
    double peakMb = 0;
    int exitCode = 0;
    /// Where a program may leave some rows without an answer.
    std::optional<qsizetype> answered{};
};

/// A number from /proc/PID/status, such as VmRSS in KiB. 0 if there is none.
double statusOf(qint64 processId, const QString &field);
double peakMemoryMb(qint64 processId);

struct Watch {
    /// Called a hundred times a second. The program is stopped when it returns false.
    std::function<bool(qint64 processId)> goesOn{};
    /// Else it is thrown away.
    bool leavesOutputUnread = false;
};

/// Runs a program to its end, which must be no crash.
Measurement measure(const QString &program, const QStringList &arguments, const Watch &watch = {});
/// The one with the median time, but with the fewest rows that any had answered.
Measurement medianOf(QList<Measurement> runs);

} // namespace batchfetch::bench
