// How the command's time and memory grow with the list, and what saving and inspecting cost.
// Usage: bench_scale [CASE...]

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

/// A page of 20 KB with 60 links: 40 of a menu, 10 that lead deeper, and 10 to pages all over the site.
Reply pageOfSite(int number, int pages)
{
    QByteArray text = "<title>Kettle " + QByteArray::number(number) + "</title><h1>Kettle</h1>";
    for (int link = 0; link < 60; ++link) {
        const qint64 target = link < 40   ? link
                              : link < 50 ? number * 10 + link - 39
                                          : qint64{number} * 7919 * link;
        text += "<li><a href=\"/site/" + QByteArray::number(target % pages) + "\">Another kettle</a></li>\n";
    }
    text +=
        QByteArray("<p class=\"text\">This kettle boils <b>two litres</b> of water in three minutes.</p>\n")
            .repeated(200);
    Reply reply = response(200, text, "Content-Type: text/html; charset=utf-8\r\n");
    reply.delayMs = 50;
    return reply;
}

class Cases {
public:
    Cases();

    Measurement behindHungRow(int rows) { return untilQuiet(list(rows, "/plain", true), rows, false); }
    Measurement behindStalledReader(int rows) { return untilQuiet(list(rows, "/plain"), rows, true); }
    Measurement unsaved(int rows) { return fetch({list(rows, "/plain")}, rows); }
    Measurement saved(int rows) { return fetch({"--save", fileFor(rows), list(rows, "/plain")}, rows); }
    /// Reports the run that saved() has made with as many rows.
    Measurement reported(int rows) { return fetch({"--report", fileFor(rows)}, 0); }
    Measurement crawled(int rows)
    {
        m_pagesOfSite = rows;
        return fetch({"--crawl", m_server.url("/site/0"), "-j", "32", "--per-host", "32"}, rows);
    }
    Measurement inspected(int rows)
    {
        return fetch({"--expect-text", "a kettle", "--reject-text", "sold out", list(rows, "/page")}, rows);
    }
    Measurement newHosts(int rows);

private:
    QString list(int rows, const QString &path, bool afterHungRow = false);
    [[nodiscard]] QString fileFor(int rows) const
    {
        return m_folder.filePath(QString("%1.batchfetch").arg(rows));
    }
    Measurement fetch(const QStringList &arguments, int requests, const Watch &watch = {});
    Measurement untilQuiet(const QString &listFile, int rows, bool leavesOutputUnread);

    QTemporaryDir m_folder;
    std::atomic<int> m_pagesOfSite = 0;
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
    m_server.handle("/site/", [this](const Request &request) {
        ++m_requests;
        return pageOfSite(request.target.mid(6).toInt(), m_pagesOfSite);
    });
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

Measurement Cases::fetch(const QStringList &arguments, int requests, const Watch &watch)
{
    m_requests = 0;
    const Measurement result = measure(BATCHFETCH_CLI, arguments, watch);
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
    const QStringList chosen = QCoreApplication::arguments().mid(1);
    Cases cases;
    int number = 0;
    const auto show = [&](const char *title, Measurement (Cases::*one)(int), int fewerRows) {
        if (!chosen.contains(QString::number(++number)) && !chosen.isEmpty())
            return;
        std::printf("  %d. %-60s", number, title);
        for (const int rows : {fewerRows, 10 * fewerRows}) {
            const Measurement result = (cases.*one)(rows);
            std::printf(" | %7d rows %6.2f s (%6.2f s of processor) %4.0f MB", rows, result.seconds,
                        result.processorSeconds, result.peakMb);
        }
        std::printf("\n");
        std::fflush(stdout);
    };
    std::printf("\nThe command at two sizes, from one run each\n");
    show("no latency, 17 headers", &Cases::unsaved, 6000);
    show("until all wait behind a hung row, as JSON Lines", &Cases::behindHungRow, 6000);
    show("until all wait for a stalled reader, likewise", &Cases::behindStalledReader, 6000);
    show("no latency, 17 headers, --save", &Cases::saved, 100'000);
    show("--report of that", &Cases::reported, 100'000);
    show("two texts to check, 60 KB, 100 ms (floor 3 s and 30 s)", &Cases::inspected, 960);
    show("--crawl, 20 KB, 60 links, 50 ms (floor 1.6 s and 15.7 s)", &Cases::crawled, 1000);
    show("a new https host for each row, 128 at once", &Cases::newHosts, 500);
    return 0;
}
