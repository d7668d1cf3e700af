#pragma once

#include <QStringList>

#include <functional>

namespace batchfetch::bench {

struct Measurement {
    double seconds = 0;
    /// Of all its threads.
    double processorSeconds = 0;
    double peakMb = 0;
    /// Where a program may leave some rows without an answer.
    std::optional<qsizetype> answered{};
};

/// A number from /proc/PID/status, such as VmRSS in KiB. 0 if there is none.
double statusOf(qint64 processId, const QString &field);
double peakMemoryMb(qint64 processId);

struct Watch {
    /// Called twenty times a second. The program is stopped when it returns false.
    std::function<bool(qint64 processId)> goesOn{};
    /// Else it is thrown away.
    bool leavesOutputUnread = false;
};

/// Runs a program to its end.
Measurement measure(const QString &program, const QStringList &arguments, const Watch &watch = {});
/// The one with the median time.
Measurement medianOf(QList<Measurement> runs);

} // namespace batchfetch::bench
