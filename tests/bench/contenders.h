#pragma once

#include <QStringList>

#include <functional>

namespace batchfetch::bench {

struct Work {
    QStringList urls;
    int concurrency = 16;
    int perHost = 16;
    int timeoutSeconds = 30;
};

struct Contender {
    QString name;
    QString program;
    /// Writes the list into `folder` in the form that the program wants, and returns its arguments.
    std::function<QStringList(const Work &, const QString &folder)> prepare;
};

/// BatchFetch first, then the bare Qt loop, then whichever of curl and lychee are on PATH and new enough.
QList<Contender> findContenders();

struct Measurement {
    double seconds = 0;
    double peakMb = 0;
};

/// Runs a program to its end, with its output thrown away.
Measurement measure(const QString &program, const QStringList &arguments);

} // namespace batchfetch::bench
