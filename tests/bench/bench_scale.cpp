// How the command's time and memory grow with the list, and what saving and inspecting cost.
// Usage: bench_scale [RUNS]

#include "files.h"
#include "measurement.h"
#include "nginx.h"
#include "private_network.h"
#include "resolver.h"
#include "stub_server.h"

#include <QCoreApplication>

#include <cstdio>

using namespace batchfetch::bench;
using namespace batchfetch::test;

namespace {

class Cases {
public:
    Cases();

    Measurement behindHungRow(int rows) { return untilQuiet(list(rows, "/plain", true), rows, false); }
    Measurement behindStalledReader(int rows) { return untilQuiet(list(rows, "/plain"), rows, true); }
    Measurement unsaved(int rows) { return fetch({list(rows, "/plain")}, rows); }
    Measurement saved(int rows) { return fetch({"--save", newFile(), list(rows, "/plain")}, rows); }
    Measurement timedOut(int rows)
    {
        return fetch({"--save", newFile(), "--batch-timeout", "1", list(rows, "/hold")}, 0);
    }
    Measurement reported(int rows)
    {
        timedOut(rows);
        return fetch({"--report", m_file}, 0);
    }
    Measurement inspected(int rows)
    {
        return fetch(
            {"--inspect", "--expect-text", "a kettle", "--reject-text", "sold out", list(rows, "/page")},
            rows);
    }
    Measurement newHosts(int rows);

private:
    QString list(int rows, const QString &path, bool afterHungRow = false);
    QString newFile();
    Measurement fetch(const QStringList &arguments, int requests, const Watch &watch = {});
    Measurement untilQuiet(const QString &listFile, int rows, bool leavesOutputUnread);

    QTemporaryDir m_folder;
    QString m_file = m_folder.filePath("run.batchfetch");
    std::atomic<int> m_requests = 0;
    StubServer m_server{4};
    Nginx m_nginx;
    Resolver m_resolver;
};

Cases::Cases()
{
    m_server.stopRecording();
    QByteArray headers;
    for (int i = 0; i < 15; ++i)
        headers += "X-Field-" + QByteArray::number(i) + ": " + QByteArray(60, 'v') + "\r\n";
    Reply page = response(
        200,
        "<title>Kettle</title><h1>Kettle</h1>" +
            QByteArray("<div class=\"row\"><a href=\"/shop/kettle\">A kettle</a> and <b>more</b></div>\n")
                .repeated(800),
        "Content-Type: text/html; charset=utf-8\r\n");
    page.delayMs = 100;
    for (const auto &[path, reply] : {std::pair("/plain", response(200, "ok", headers)), {"/page", page}}) {
        m_server.handle(path, [this, same = reply](const Request &) {
            ++m_requests;
            return same;
        });
    }
}

Measurement Cases::newHosts(int rows)
{
    QStringList urls;
    for (int row = 0; row < rows; ++row)
        urls.append(m_nginx.url(QString("/slow/%1").arg(row), QString("host%1").arg(row)));
    const Measurement result =
        fetch({"-j", "128", writeFile(m_folder.filePath("list.txt"), urls.join('\n').toUtf8())}, 0);
    if (const qsizetype answered = m_nginx.takeAnswered(); answered != rows)
        qFatal("%lld of %d rows were answered", answered, rows);
    return result;
}

QString Cases::list(int rows, const QString &path, bool afterHungRow)
{
    QByteArray text = afterHungRow ? m_server.url("/hold").toUtf8() + '\n' : QByteArray();
    for (int row = 0; row < rows; ++row)
        text += m_server.url(path + "?i=" + QString::number(row), row % 4).toUtf8() + '\n';
    return writeFile(m_folder.filePath("list.txt"), text);
}

QString Cases::newFile()
{
    QFile::remove(m_file);
    return m_file;
}

Measurement Cases::fetch(const QStringList &arguments, int requests, const Watch &watch)
{
    m_requests = 0;
    const Measurement result = measure(BATCHFETCH_CLI, QStringList{"--quick"} + arguments, watch);
    if (result.exitCode == 2)
        qFatal("The command refused %s", qPrintable(arguments.join(' ')));
    if (m_requests != requests)
        qFatal("%d of %d rows were requested", m_requests.load(), requests);
    return result;
}

Measurement Cases::untilQuiet(const QString &listFile, int rows, bool leavesOutputUnread)
{
    QDeadlineTimer end(std::chrono::minutes(2));
    const auto shouldContinue = [&](qint64) {
        if (m_requests == rows)
            end = std::min(end, QDeadlineTimer(300));
        return !end.hasExpired();
    };
    return fetch({"--timeout", "300", "--format", "jsonl", listFile}, rows,
                 {shouldContinue, leavesOutputUnread});
}

} // namespace

int main(int argc, char *argv[])
{
    batchfetch::test::enterPrivateNetwork();
    qputenv("QT_NO_GLIB", "1");
    const QCoreApplication application(argc, argv);
    const int runs = std::max(1, QCoreApplication::arguments().value(1, "3").toInt());
    Cases cases;
    const auto show = [&](const char *title, Measurement (Cases::*one)(int), int fewerRows) {
        std::printf("  %-48s", title);
        for (const int rows : {fewerRows, 10 * fewerRows}) {
            QList<Measurement> all;
            for (int run = 0; run < runs; ++run)
                all.append((cases.*one)(rows));
            std::printf(" | %7d rows %6.2f s %4.0f MB", rows, medianOf(all).seconds, medianOf(all).peakMb);
        }
        std::printf("\n");
        std::fflush(stdout);
    };
    std::printf("\nThe command at two sizes: medians of %d runs\n", runs);
    show("no latency, 17 headers", &Cases::unsaved, 6000);
    show("the same with --save", &Cases::saved, 6000);
    show("until all wait behind a hung row, as JSON Lines", &Cases::behindHungRow, 6000);
    show("until all wait for a stalled reader, likewise", &Cases::behindStalledReader, 6000);
    show("--save, all timed out after 1 s", &Cases::timedOut, 100'000);
    show("--report of that", &Cases::reported, 100'000);
    show("--inspect, 60 KB, 100 ms (floor 3 s and 30 s)", &Cases::inspected, 960);
    show("a new https host for each row, 128 at once", &Cases::newHosts, 500);
    return 0;
}
