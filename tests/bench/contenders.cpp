#include "contenders.h"

#include "files.h"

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

/// `flags` has %1 for the concurrency, %2 for the per-host limit and %3 for the timeout. `byLimit` has
/// further ones for each Work::Limit.
QStringList flagsFor(const Work &work, const QString &flags, const QStringList &byLimit)
{
    return QProcess::splitCommand(flags.arg(work.concurrency).arg(work.perHost).arg(work.timeoutSeconds) +
                                  ' ' + byLimit[static_cast<int>(work.limit)]);
}

QStringList prepareOurs(const Work &work, const QString &folder)
{
    return flagsFor(work, "-j %1 --per-host %2 --timeout %3", {"", "", "--host-delay 0.103"})
           << writeList(work, folder);
}

QStringList prepareQuick(const Work &work, const QString &folder)
{
    return prepareOurs(work, folder) << "--quick";
}

QStringList prepareSaved(const Work &work, const QString &folder)
{
    const QString file = folder + "/run.batchfetch";
    QFile::remove(file);
    return prepareOurs(work, folder) << "--save" << file;
}

QStringList prepareBareLoop(const Work &work, const QString &folder)
{
    return {writeList(work, folder), QString::number(work.concurrency), QString::number(work.timeoutSeconds)};
}

QStringList prepareCurl(const Work &work, const QString &folder)
{
    QString config;
    for (const QString &url : work.urls)
        config += "url=" + url + "\nout-null\n";
    // curl applies a rate limit only when it sends one request at a time.
    return flagsFor(work,
                    "-q -s --http1.1 --parallel-immediate --parallel-max %1 --parallel-max-host %2 -m %3",
                    {"-Z", "-Z --retry 100 --retry-delay 1", "--retry 5 --rate 580/m"})
           << "-K" << test::writeFile(folder + "/curl.txt", config.toUtf8());
}

QStringList prepareLychee(const Work &work, const QString &folder)
{
    return flagsFor(work, "--no-progress --max-concurrency %1 --host-concurrency %2 --timeout %3",
                    {"--max-retries 0 --host-request-interval 0ms", "--max-retries 10",
                     "--max-retries 10 --host-request-interval 103ms"})
           << writeList(work, folder);
}

} // namespace

QList<Contender> findContenders()
{
    QList<Contender> found{{"BatchFetch", BATCHFETCH_CLI, prepareOurs},
                           {"--quick", BATCHFETCH_CLI, prepareQuick},
                           {"--save", BATCHFETCH_CLI, prepareSaved},
                           {"bare Qt loop", BATCHFETCH_BARE_LOOP, prepareBareLoop}};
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

} // namespace batchfetch::bench
