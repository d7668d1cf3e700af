#include "workloads.h"

#include "nginx.h"
#include "stub_server.h"

#include <QRandomGenerator>

#include <algorithm>
#include <cmath>

namespace batchfetch::bench {
namespace {

using namespace test;

Workload shuffled(Workload workload)
{
    std::shuffle(workload.work.urls.begin(), workload.work.urls.end(), QRandomGenerator(1));
    return workload;
}

/// Has `hung` rows on a host that never answers, followed by `rowsOfHost` healthy rows on each other host.
Workload stubWorkload(const QString &title, Work work, int delayMs, const QList<int> &rowsOfHost,
                      int hung = 0)
{
    const auto server = std::make_shared<StubServer>(int(rowsOfHost.size()) + 1);
    server->handle("/page", [delayMs](const Request &) {
        Reply reply =
            response(200, "<title>Kettles</title><p>Kettles of all sizes.", "Content-Type: text/html\r\n");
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

/// Reports how many rows got an answer, unless that number is the expected `healthy`.
Workload nginxWorkload(const QString &title, const Work &work, Nginx &nginx, std::optional<qsizetype> healthy)
{
    return {title, 0, work, [&nginx, healthy](const auto &run) {
                Measurement result = run();
                const qsizetype answered = nginx.takeAnswered();
                if (answered != healthy)
                    result.answered = answered;
                return result;
            }};
}

Workload oneHost(const QString &title, Work work, Nginx &nginx, const QString &folder, int rows)
{
    for (int i = 0; i < rows; ++i)
        work.urls.append(nginx.url(folder + QString::number(i)));
    return nginxWorkload(title, work, nginx,
                         work.limit == Work::Limit::None ? std::optional(rows) : std::nullopt);
}

Workload manyHosts(const QString &title, Work work, Nginx &nginx, bool hasFaults)
{
    qsizetype healthy = 0;
    for (int row = 0; row < 2000; ++row) {
        const int host = row / 2;
        const bool isSilent = hasFaults && host % 20 == 0;
        const bool isHung = hasFaults && host % 20 == 1;
        work.urls.append(nginx.url(QString(isHung ? "/hung/%1" : "/slow/%1").arg(row),
                                   QString(isSilent ? "silent%1" : "host%1").arg(host)));
        healthy += isSilent || isHung ? 0 : 1;
    }
    return shuffled(nginxWorkload(title, work, nginx, healthy));
}

Workload largeFiles(const QString &title, Work work, Nginx &nginx)
{
    for (int row = 0; row < 96; ++row)
        work.urls.append(
            nginx.plainUrl(QString("/large/%1.pdf").arg(row), QString("127.0.0.%1").arg(1 + row % 4)));
    return nginxWorkload(title, work, nginx, work.urls.size());
}

} // namespace

Workload makeWorkload(int number, Nginx &nginx)
{
    const QString hosts = "1,000 https hosts, 2 URLs each, shuffled, lookups and answers of 100 ms, ";
    const QString limited = "50 URLs on a host that allows 10 a second, 8 at once, ";
    switch (number) {
    case 1: return stubWorkload("100 URLs of 100 ms, one host, 16 at once", {}, 100, {100});
    case 2:
        return stubWorkload("2,000 URLs of 50 ms sorted by host, 20 hosts, 64 at once, 4 per host",
                            {{}, 64, 4}, 50, QList<int>(20, 100));
    case 3:
        return stubWorkload(
            "200 healthy rows behind 48 of a hung host, 16 at once: until the healthy are done",
            {{}, 16, 16, 2}, 50, QList<int>(10, 20), 48);
    case 4:
        return shuffled(stubWorkload(
            "1,200 URLs of 50 ms, half on 3 hosts and half on 600, shuffled, 32 at once, 8 per host",
            {{}, 32, 8}, 50, QList<int>{290, 190, 120} + QList<int>(600, 1)));
    case 5: return oneHost("20,000 URLs of 1 KB over TLS, no latency, 16 at once", {}, nginx, "/", 20'000);
    case 6: return manyHosts(hosts + "32 at once", {{}, 32, 8}, nginx, false);
    case 7: return manyHosts(hosts + "128 at once", {{}, 128, 8}, nginx, false);
    case 8:
        return manyHosts(hosts + "32 at once; 50 names silent, 50 hosts hung, 2 s timeout", {{}, 32, 8, 2},
                         nginx, true);
    case 9:
        return oneHost(limited + "not told the rate", {{}, 8, 8, 30, Work::Limit::Unknown}, nginx,
                       "/limited/", 50);
    case 10:
        return oneHost(limited + "told the rate", {{}, 8, 8, 30, Work::Limit::Told}, nginx, "/limited/", 50);
    default:
        return largeFiles("96 PDFs of 8 MB on 4 hosts, 100 ms and then 2 MB a second, 32 at once",
                          {{}, 32, 8}, nginx);
    }
}

} // namespace batchfetch::bench
