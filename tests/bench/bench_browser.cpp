// Measures how many pages a second the command loads in a browser, and with how much memory.

#include "files.h"
#include "measurement.h"
#include "pages.h"
#include "private_network.h"

#include <QCoreApplication>
#include <QTemporaryDir>

#include <cstdio>

using namespace batchfetch::bench;
using namespace batchfetch::test;

namespace {

/// Returns the proportional set size of the other processes in our network: the command and its browser.
double memoryOfOthersMb()
{
    const auto networkOf = [](const QString &process) {
        return QFile::symLinkTarget("/proc/" + process + "/ns/net").section('/', -1);
    };
    double total = 0;
    for (const QString &process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (process.toLongLong() != QCoreApplication::applicationPid() &&
            networkOf(process) == networkOf("self")) {
            const QString sizes = QString::fromLatin1(readFile("/proc/" + process + "/smaps_rollup"));
            total += sizes.section("\nPss:", 1).section("kB", 0, 0).toDouble() / 1024;
        }
    }
    return total;
}

} // namespace

int main(int argc, char *argv[])
{
    enterPrivateNetwork();
    const QCoreApplication application(argc, argv);
    const int runs = std::max(1, QCoreApplication::arguments().value(1, "3").toInt());
    constexpr int pages = 80;
    StubServer server;
    server.handle("/page", [](const Request &) {
        return html(pageOf("Kettles", {}, article().repeated(14) + "<script src=/a.js></script>"));
    });
    server.script("/a.js", {response(200, "document.title += '!'", "Content-Type: text/javascript\r\n")});
    const QTemporaryDir folder;
    const QString list =
        writeFile(folder.filePath("list.txt"), server.urls("/page", pages).join('\n').toUtf8());

    std::printf("\n--render, %d pages of 33 KB with one script: medians of %d runs\n", pages, runs);
    for (const int tabs : {1, 2, 4}) {
        QList<Measurement> all;
        double peakMb = 0;
        // Reading the sizes takes time from the browser, so it is done only once in two seconds.
        const auto sample = [&, ticks = 0](qint64 /*processId*/) mutable {
            if (++ticks % 200 == 0)
                peakMb = std::max(peakMb, memoryOfOthersMb());
            return true;
        };
        for (int run = 0; run < runs; ++run) {
            all.append(
                measure(BATCHFETCH_CLI, {"--render", "-q", "-j", QString::number(tabs), list}, {sample}));
            if (all.last().exitCode != 0)
                qFatal("Not every page has passed");
        }
        std::printf("  %d at once: %.1f pages a second, %.0f MB\n", tabs, pages / medianOf(all).seconds,
                    peakMb);
        std::fflush(stdout);
    }
    return 0;
}
