// Times the command beside its peers on five workloads. Usage: bench_fetch [RUNS [WORKLOAD...]]

#include "contenders.h"
#include "nginx.h"
#include "stub_server.h"

#include <QCoreApplication>
#include <QRandomGenerator>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace batchfetch::bench;
using namespace batchfetch::test;

namespace {

struct Workload {
    QString title;
    double floorSeconds = 0;
    Work work;
    /// Runs the program through `run`, checks that it did the work, and returns what counts.
    std::function<Measurement(const std::function<Measurement()> &run)> judge;
};

/// `rowsOfHost` healthy rows on each host, after `hung` rows on one more host that never answers.
Workload stubWorkload(const QString &title, Work work, int delayMs, const QList<int> &rowsOfHost,
                      int hung = 0)
{
    const auto server = std::make_shared<StubServer>(int(rowsOfHost.size()) + 1);
    server->handle("/page", [delayMs](const Request &) {
        Reply reply = response(200, "page");
        reply.delayMs = delayMs;
        return reply;
    });
    work.urls = server->urls("/hold", hung, int(rowsOfHost.size()));
    for (int host = 0; host < rowsOfHost.size(); ++host)
        work.urls += server->urls("/page", rowsOfHost[host], host);

    const qsizetype healthy = work.urls.size() - hung;
    const int largest = *std::max_element(rowsOfHost.begin(), rowsOfHost.end());
    const double rounds =
        std::ceil(std::max(double(healthy) / work.concurrency, double(largest) / work.perHost));
    return {title, rounds * delayMs / 1000, work, [=](const auto &run) {
                const qsizetype before = server->requests("/page").size();
                const qint64 started = server->nowMs();
                Measurement result = run();
                const QList<Request> asked = server->requests("/page");
                if (asked.size() - before != healthy)
                    qFatal("%lld of %lld rows were requested", asked.size() - before, healthy);
                if (hung > 0)
                    result.seconds = double(asked.last().arrivedMs + delayMs - started) / 1000;
                return result;
            }};
}

Workload tlsWorkload()
{
    const auto nginx = std::make_shared<Nginx>();
    Work work;
    for (int i = 0; i < 20'000; ++i)
        work.urls.append(nginx->url('/' + QString::number(i)));
    return {"20,000 URLs of 1 KB over TLS from nginx, 16 at once", 0, work,
            [nginx, rows = work.urls.size()](const auto &run) {
                const Measurement result = run();
                if (const qsizetype answered = nginx->takeAnswered(rows); answered != rows)
                    qFatal("%lld of %lld rows were answered", answered, rows);
                return result;
            }};
}

Workload makeWorkload(int number)
{
    switch (number) {
    case 1: return stubWorkload("100 URLs of 100 ms, one host, 16 at once", {}, 100, {100});
    case 2:
        return stubWorkload("2,000 URLs of 50 ms sorted by host, 20 hosts, 64 at once, 4 per host",
                            {{}, 64, 4}, 50, QList<int>(20, 100));
    case 3:
        return stubWorkload(
            "200 healthy rows behind 48 of a hung host, 16 at once: until the healthy are done",
            {{}, 16, 16, 2}, 50, QList<int>(10, 20), 48);
    case 4: return tlsWorkload();
    default: break;
    }
    Workload skewed =
        stubWorkload("1,200 URLs of 50 ms, half on 3 hosts and half on 600, shuffled, 32 at once, 8 per host",
                     {{}, 32, 8}, 50, QList<int>{290, 190, 120} + QList<int>(600, 1));
    std::shuffle(skewed.work.urls.begin(), skewed.work.urls.end(), QRandomGenerator(1));
    return skewed;
}

void compare(const Workload &workload, QList<Contender> contenders, int runs)
{
    std::printf("\n%s", qPrintable(workload.title));
    std::printf(workload.floorSeconds > 0 ? " (floor %.2f s)\n" : "\n", workload.floorSeconds);
    if (workload.work.perHost < workload.work.concurrency)
        std::printf("  The bare Qt loop has no per-host limit, so it can beat the floor.\n");
    const QTemporaryDir folder;
    QList<QList<Measurement>> results(contenders.size());
    for (int run = 0; run < runs; ++run) {
        for (qsizetype i = 0; i < contenders.size(); ++i) {
            const QStringList arguments = contenders[i].prepare(workload.work, folder.path());
            results[i].append(workload.judge([&] { return measure(contenders[i].program, arguments); }));
        }
    }
    for (qsizetype i = 0; i < contenders.size(); ++i) {
        std::sort(results[i].begin(), results[i].end(),
                  [](const auto &a, const auto &b) { return a.seconds < b.seconds; });
        const Measurement median = results[i][runs / 2];
        std::printf("  %-14s %7.3f s (%.3f to %.3f) %6.2f x BatchFetch %5.0f MB",
                    qPrintable(contenders[i].name), median.seconds, results[i].first().seconds,
                    results[i].last().seconds, median.seconds / results[0][runs / 2].seconds, median.peakMb);
        std::printf(workload.floorSeconds > 0 ? " %6.2f x floor\n" : "\n",
                    median.seconds / workload.floorSeconds);
    }
    std::fflush(stdout);
}

} // namespace

int main(int argc, char *argv[])
{
    qputenv("QT_NO_GLIB", "1"); // for the server's sake, and so that the bare loop is as fast as it can be
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const int runs = std::max(1, arguments.value(1, "5").toInt());
    const QList<Contender> contenders = findContenders();
    std::printf("Medians of %d runs, on Qt %s with %d cores.\n", runs, qVersion(),
                QThread::idealThreadCount());
    for (int number = 1; number <= 5; ++number) {
        if (arguments.size() <= 2 || arguments.mid(2).contains(QString::number(number)))
            compare(makeWorkload(number), contenders, runs);
    }
    return 0;
}
