// Runs the command on a stream of new hosts with mixed faults, and fails if its memory, descriptors or
// threads keep growing. Usage: soak [SECONDS]

#include "files.h"
#include "measurement.h"
#include "nginx.h"
#include "private_network.h"
#include "resolver.h"
#include "stub_server.h"

#include <QCoreApplication>
#include <QRandomGenerator>

#include <array>
#include <cstdio>

using namespace batchfetch::bench;
using namespace batchfetch::test;

namespace {

constexpr int periods = 10;

/// The peak values within one period.
struct Usage {
    double megabytes = 0;
    double descriptors = 0;
    double threads = 0;
};

/// Scripts the server's responses, and returns their paths.
QStringList addFaultyPaths(StubServer &server)
{
    const QList<std::pair<QByteArray, Reply>> faults{
        {"/page", response(200, "<title>Page</title>" + QByteArray("<p>Some text. ").repeated(2000),
                           "Content-Type: text/html\r\n")},
        {"/moved", redirect(301, "/page")},
        {"/loop", redirect(302, "/loop")},
        {"/missing", response(404)},
        {"/error", response(500)},
        {"/busy", response(429, {}, "Retry-After: 1\r\n")},
        {"/closed", raw({})},
        {"/garbage", raw("SSH-2.0\r\n")},
        {"/cut", raw("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nshort")},
        {"/corrupt", response(200, "not gzip", "Content-Encoding: gzip\r\n")}};
    QStringList paths;
    for (const auto &[path, reply] : faults) {
        server.handle(path, [same = reply](const Request &) { return same; });
        paths.append(path);
    }
    return paths;
}

QByteArray mixedList(int rows, const Nginx &nginx, StubServer &server)
{
    const QStringList paths = addFaultyPaths(server);
    const quint16 closed = closedPort();
    QRandomGenerator random(1);
    QStringList urls;
    for (int number = 0; urls.size() < rows; ++number) {
        const QString host = QString("host%1").arg(number);
        const QString plain = "http://" + host + ".bench.internal:";
        const int kind = random.bounded(20);
        const QStringList faulty{nginx.url("/", "silent" + host), nginx.url("/", "gone" + host),
                                 nginx.url("/hung/", host), nginx.url("/", "wrong." + host),
                                 plain + QString::number(closed)};
        for (int row = 0; row < 3; ++row) {
            const QString healthy =
                kind < 12 ? plain + QString::number(server.port()) + paths[random.bounded(paths.size())]
                          : nginx.url("/slow/", host);
            urls.append(faulty.value(kind, healthy));
        }
    }
    return urls.join('\n').toUtf8();
}

} // namespace

int main(int argc, char *argv[])
{
    batchfetch::test::enterPrivateNetwork();
    const QCoreApplication application(argc, argv);
    const int seconds = std::clamp(QCoreApplication::arguments().value(1, "600").toInt(), periods, 1800);
    const Nginx nginx;
    const Resolver resolver;
    StubServer server;
    server.stopRecording();
    const QTemporaryDir folder;
    const QString list = writeFile(folder.filePath("list.txt"), mixedList(500 * seconds, nginx, server));

    std::array<Usage, periods> usage{};
    int looks = 0;
    QElapsedTimer clock;
    clock.start();
    const auto sample = [&](qint64 process) {
        if (const qint64 period = clock.elapsed() * periods / 1000 / seconds;
            period < periods && ++looks % 10 == 0) {
            Usage &most = usage.at(period);
            const QDir open(QString("/proc/%1/fd").arg(process), {}, QDir::NoSort,
                            QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
            most = {std::max(most.megabytes, statusOf(process, "VmRSS") / 1024),
                    std::max(most.descriptors, double(open.count())),
                    std::max(most.threads, statusOf(process, "Threads"))};
        }
        return !clock.hasExpired((seconds + 60) * 1000LL);
    };
    const QString file = folder.filePath("run.batchfetch");
    const Measurement whole = measure(
        BATCHFETCH_CLI,
        {"--save", file, "-j", "64", "--timeout", "2", "--batch-timeout", QString::number(seconds), list},
        {sample});
    QProcess::execute(BATCHFETCH_CLI, {"--runs", file});
    std::printf("It ended after %.0f s. The most in each tenth of the time:\n", whole.seconds);
    for (const Usage &most : usage)
        std::printf("  %4.0f MB %5.0f descriptors %4.0f threads\n", most.megabytes, most.descriptors,
                    most.threads);

    // The first third is ignored, because caches are still filling.
    const Usage &early = usage[periods / 3];
    const Usage &late = usage.back();
    const bool isFlat = late.threads > 0 && late.megabytes <= 1.2 * early.megabytes &&
                        late.descriptors <= 1.2 * early.descriptors && late.threads <= 1.2 * early.threads;
    std::puts(isFlat ? "Flat." : "Not flat.");
    return isFlat ? 0 : 1;
}
