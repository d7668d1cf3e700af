// Times the command and similar tools. Usage: bench_fetch [RUNS [WORKLOAD...]]

#include "nginx.h"
#include "private_network.h"
#include "resolver.h"
#include "workloads.h"

#include <QCoreApplication>

#include <algorithm>
#include <cstdio>

using namespace batchfetch::bench;

namespace {

void print(const QString &name, const QList<Measurement> &runs, double ourSeconds, double floorSeconds)
{
    const Measurement median = medianOf(runs);
    const auto [fastest, slowest] = std::minmax_element(
        runs.begin(), runs.end(), [](const auto &a, const auto &b) { return a.seconds < b.seconds; });
    std::printf("  %-17s %6.2f s (%.2f to %.2f) %5.2f x BatchFetch %6.2f s of processor %4.0f MB",
                qPrintable(name), median.seconds, fastest->seconds, slowest->seconds,
                median.seconds / ourSeconds, median.processorSeconds, median.peakMb);
    if (floorSeconds > 0)
        std::printf(" %5.2f x floor", median.seconds / floorSeconds);
    if (median.answered)
        std::printf(", %lld rows answered", *median.answered);
    std::printf("\n");
}

void compare(const Workload &workload, const QList<Contender> &contenders, int runs)
{
    std::printf(workload.floorSeconds > 0 ? " (floor %.2f s)\n" : "\n", workload.floorSeconds);
    const QTemporaryDir folder;
    QList<QList<Measurement>> results(contenders.size());
    for (int run = 0; run < runs; ++run) {
        for (qsizetype i = 0; i < contenders.size(); ++i) {
            const QStringList arguments = contenders[i].prepare(workload.work, folder.path());
            results[i].append(workload.judge([&] { return measure(contenders[i].program, arguments); }));
        }
    }
    for (qsizetype i = 0; i < contenders.size(); ++i)
        print(contenders[i].name, results[i], medianOf(results[0]).seconds, workload.floorSeconds);
    std::fflush(stdout);
}

} // namespace

int main(int argc, char *argv[])
{
    batchfetch::test::enterPrivateNetwork();
    qputenv("QT_NO_GLIB", "1"); // The server and the bare loop are faster without GLib.
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const int runs = std::max(1, arguments.value(1, "3").toInt());
    Nginx nginx;
    const Resolver resolver;
    const QList<Contender> contenders = findContenders();
    std::printf("Medians of %d runs, on Qt %s with %d cores. The bare Qt loop has no per-host limit, and no "
                "retries.\n",
                runs, qVersion(), QThread::idealThreadCount());
    for (int number = 1; number <= workloadCount; ++number) {
        if (arguments.size() > 2 && !arguments.mid(2).contains(QString::number(number)))
            continue;
        const Workload workload = makeWorkload(number, nginx);
        std::printf("\n%d. %s", number, qPrintable(workload.title));
        compare(workload, contenders, runs);
    }
    return 0;
}
