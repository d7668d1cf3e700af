#include "measurement.h"

#include "files.h"

#include <QElapsedTimer>
#include <QProcess>

#include <sys/resource.h>

namespace batchfetch::bench {
namespace {

double processorSecondsOfChildren()
{
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return double(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           double(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

} // namespace

double statusOf(qint64 processId, const QString &field)
{
    const QString status = test::readFile(QString("/proc/%1/status").arg(processId));
    return status.section(field + ':', 1).simplified().section(' ', 0, 0).toDouble();
}

double peakMemoryMb(qint64 processId)
{
    return statusOf(processId, "VmHWM") / 1024;
}

Measurement measure(const QString &program, const QStringList &arguments, const Watch &watch)
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys().filter("proxy", Qt::CaseInsensitive))
        environment.remove(name);
    process.setProcessEnvironment(environment);
    process.setStandardErrorFile(QProcess::nullDevice());
    QProcess neverStarted;
    if (watch.leavesOutputUnread)
        process.setStandardOutputProcess(&neverStarted);
    else
        process.setStandardOutputFile(QProcess::nullDevice());

    const double processorBefore = processorSecondsOfChildren();
    QElapsedTimer clock;
    clock.start();
    process.start(program, arguments);
    Measurement result;
    bool wasStopped = false;
    while (!process.waitForFinished(10)) {
        if (process.state() == QProcess::NotRunning || (!watch.shouldContinue && clock.hasExpired(600'000)))
            qFatal("%s did not run to its end", qPrintable(program));
        result.peakMb = std::max(result.peakMb, peakMemoryMb(process.processId()));
        wasStopped = watch.shouldContinue && !watch.shouldContinue(process.processId());
        if (wasStopped)
            process.kill();
    }
    if (process.exitStatus() == QProcess::CrashExit && !wasStopped)
        qFatal("%s crashed", qPrintable(program));
    result.exitCode = process.exitCode();
    result.seconds = double(clock.nsecsElapsed()) / 1e9;
    result.processorSeconds = processorSecondsOfChildren() - processorBefore;
    return result;
}

Measurement medianOf(QList<Measurement> runs)
{
    std::sort(runs.begin(), runs.end(), [](const auto &a, const auto &b) { return a.seconds < b.seconds; });
    Measurement median = runs[runs.size() / 2];
    for (const Measurement &run : std::as_const(runs)) {
        if (run.answered && (!median.answered || run.answered < median.answered))
            median.answered = run.answered;
    }
    return median;
}

} // namespace batchfetch::bench
