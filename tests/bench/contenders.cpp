#include "contenders.h"

#include "files.h"
#include "peak_memory.h"

#include <QElapsedTimer>
#include <QProcess>

namespace batchfetch::bench {
namespace {

QString outputOf(const QString &program, const QStringList &arguments)
{
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished();
    return QString::fromUtf8(process.readAllStandardOutput());
}

QString writeList(const Work &work, const QString &folder)
{
    return test::writeFile(folder + "/list.txt", work.urls.join('\n').toUtf8());
}

/// `flags` has %1 for the concurrency, %2 for the per-host limit and %3 for the timeout.
QStringList withLimits(const QString &flags, const Work &work)
{
    return flags.arg(work.concurrency).arg(work.perHost).arg(work.timeoutSeconds).split(' ');
}

QStringList prepareCurl(const Work &work, const QString &folder)
{
    QString config;
    for (const QString &url : work.urls)
        config += "url=" + url + "\nout-null\n";
    return withLimits(
               "-q -s -k --http1.1 -Z --parallel-immediate --parallel-max %1 --parallel-max-host %2 -m %3 -K",
               work)
           << test::writeFile(folder + "/curl.txt", config.toUtf8());
}

QStringList prepareLychee(const Work &work, const QString &folder)
{
    return withLimits(
               "--no-progress --insecure --max-retries 0 --host-request-interval 0ms --max-concurrency %1 "
               "--host-concurrency %2 --timeout %3",
               work)
           << writeList(work, folder);
}

} // namespace

QList<Contender> findContenders()
{
    QList<Contender> found{
        {"BatchFetch", BATCHFETCH_CLI,
         [](const Work &work, const QString &folder) {
             const QStringList tls =
                 work.urls.first().startsWith("https") ? QStringList{"--insecure"} : QStringList();
             return withLimits("-j %1 --per-host %2 --timeout %3", work) << tls << writeList(work, folder);
         }},
        {"bare Qt loop", BATCHFETCH_BARE_LOOP,
         [](const Work &work, const QString &folder) {
             return QStringList{writeList(work, folder), QString::number(work.concurrency),
                                QString::number(work.timeoutSeconds)};
         }},
    };
    const auto addPeer = [&](const QString &program, const QStringList &help, const char *neededFlag,
                             const auto &prepare) {
        if (outputOf(program, help).contains(neededFlag))
            found.append(
                {outputOf(program, {"--version"}).simplified().section(' ', 0, 1), program, prepare});
        else
            qInfo("No %s with %s is on PATH, so it is left out.", qPrintable(program), neededFlag);
    };
    addPeer("curl", {"--help", "all"}, "--parallel-max-host", prepareCurl);
    addPeer("lychee", {"--help"}, "--host-concurrency", prepareLychee);
    return found;
}

Measurement measure(const QString &program, const QStringList &arguments)
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString &name : environment.keys().filter("proxy", Qt::CaseInsensitive))
        environment.remove(name);
    process.setProcessEnvironment(environment);
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());

    QElapsedTimer clock;
    clock.start();
    process.start(program, arguments);
    Measurement result;
    while (!process.waitForFinished(50)) {
        if (process.state() == QProcess::NotRunning || clock.hasExpired(120'000))
            qFatal("%s did not run to its end", qPrintable(program));
        result.peakMb = std::max(result.peakMb, peakMemoryMb(process.processId()));
    }
    result.seconds = double(clock.nsecsElapsed()) / 1e9;
    return result;
}

} // namespace batchfetch::bench
