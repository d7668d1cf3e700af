#include "browser_test.h"
#include "certificates.h"
#include "files.h"
#include "runs.h"

#include <batchfetch/export.h>

#include <QImage>
#include <QProcess>

using namespace batchfetch;
using namespace batchfetch::test;

class RenderingTest : public BrowserTest {
    Q_OBJECT

    RunRows render(const QStringList &urls, const Settings &typed = {})
    {
        const auto run =
            startRun(listOf(urls), m_pool, overlay({{"render", {""}}, {"inspect", {""}}}, typed));
        if (!QTest::qWaitFor([&] { return run->hasResults(); }, 200'000))
            qFatal("The run did not end");
        return run->rows();
    }

    /// Returns the values of a header in the browser's requests for a target.
    static QByteArrayList sentByBrowser(const StubServer &server, const QByteArray &target,
                                        const QByteArray &header)
    {
        QByteArrayList values;
        for (const Request &request : server.requests(target)) {
            if (isFromBrowser(request))
                values.append(request.headers.value(header));
        }
        return values;
    }

    /// Counts the processes whose arguments name the folder.
    static qsizetype processesUsing(const QString &folder)
    {
        return std::ranges::count_if(QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs),
                                     [&](const QString &process) {
                                         return readFile("/proc/" + process + "/cmdline")
                                             .contains(folder.toUtf8() + "/batchfetch-browser-");
                                     });
    }

    FetchPool m_pool{8};

private Q_SLOTS:
    void theVerdictIsThatOfThePageThatAVisitorSees()
    {
        StubServer server;
        server.script("/fine", {html(pageOf("Guide"))});
        server.script("/gone", {html(pageOf("Sorry"), {}, 404)});
        server.handle("/check", [](const Request &request) {
            return request.headers.contains("cookie")
                       ? html(pageOf("Guide"))
                       : html("<title>Just a moment...</title><script>setTimeout(() => { document.cookie = "
                              "'a=1'; location.reload() }, 1500)</script>",
                              {}, 503);
        });
        server.handle("/y", [](const Request &) {
            return html(pageOf("Form") + "<form><input name=childNodes></form>");
        });
        server.handle("/file", [](const Request &request) {
            return isFromBrowser(request) ? response(200, "PK", "Content-Disposition: attachment\r\n")
                                          : response(403);
        });
        const QList<std::pair<QString, QString>> wanted{
            {server.script("/1", {application("Kettle")}) + "#top1", "ok"},
            {server.url("/1#other"), "unsure missing-anchor"},
            {server.script("/2", {application("Page not found")}), "unsure soft-404"},
            {server.script("/3", {scripted("location.replace('/fine')")}), "redirected"},
            {server.script("/4", {html(pageOf("Moved") +
                                       "<script>setTimeout(() => location = '/gone', 2000)</script>")}),
             "broken status"},
            {server.script(
                 "/5", {html(pageOf("Contact") +
                             "<h1 hidden>Page not found</h1><script>location = 'mailto:a@b.test'</script>")}),
             "ok"},
            {server.script(
                 "/6",
                 {html(pageOf("Asking") +
                       "<script>alert(1); open('/popup'); setInterval(() => fetch('/poll'), 50)</script>")}),
             "ok"},
            {server.script("/7", {scripted("location.reload()")}), "unsure unsettled"},
            {server.script("/8", {scripted("location = 'file:///etc/passwd'")}), "unsure empty"},
            {server.script("/9", {response(500)}), "broken status"},
            {server.script("/x", {html(pageOf("Sorry", {}, "<meta http-equiv=refresh content='8;url=/fine'>"),
                                       {}, 404)}),
             "broken status"},
            {server.url("/y?it's"), "ok"},
            {server.url("/check"), "ok"},
            {server.url("/file"), "ok"}};
        QStringList urls;
        QStringList verdicts;
        for (const auto &[url, verdict] : wanted) {
            urls.append(url);
            verdicts.append(verdict);
        }
        const RunRows rows = render(urls);
        QCOMPARE(verdictsAndCauses(rows), verdicts);
        QCOMPARE(redirectTarget(*rows.at(3).record), server.url("/fine"));
        QCOMPARE(columnOf(rows, "page_title")[5], "Contact");
        QCOMPARE(columnOf(rows, "browser_url")[11], columnOf(rows, "final_url")[11]);
        QVERIFY(server.requests("/popup").isEmpty());
    }

    void checksAndPicturesShowTheRenderedPage()
    {
        StubServer server;
        const QTemporaryDir folder;
        const RunRows rows = render(
            {server.script("/a", {application("Kettle")}), server.script("/b", {application("Teapot")})},
            {{"expect-text", {"Kettle"}},
             {"extract", {"price=css:.price"}},
             {"screenshots", {folder.path()}}});
        QCOMPARE(verdictsAndCauses(rows), QStringList({"ok", "mismatch expect-text"}));
        QCOMPARE(columnOf(rows, "price"), QStringList({"19", "19"}));
        QCOMPARE(filesIn(folder.path()), QStringList({"1-a.png", "2-b.png"}));
        QCOMPARE(QImage(columnOf(rows, "screenshot").first()).size(), QSize(1280, 800));
        QVERIFY(exportRows(rows, folder.filePath("report.html")));
        QCOMPARE(readFile(folder.filePath("report.html")).count("src=\"data:image/jpeg;base64,/9j/"), 1);
    }

    void hiddenTextIsInTheSourceButIsNotShown()
    {
        StubServer server;
        const QString url = server.script(
            "/a",
            {html(pageOf("Kettle") + "<p hidden class=sku>Sold out</p><noscript><b>GTM-1</b></noscript><a "
                                     "href='/?a&amp;b'>\"Tea\"</a>")});
        const RunRows rows = render({url}, {{"reject-text", {"Sold out", "GTM-1"}},
                                            {"extract", {"sku=css:.sku"}},
                                            {"expect-source", {"<b>GTM-1", "a&amp;b.>.Tea.<"}}});
        QCOMPARE(verdictsAndCauses(rows) + columnOf(rows, "sku"), QStringList({"ok", "Sold out"}));
    }

    void whatOnlyAPlainRequestCanFindStands()
    {
        StubServer server;
        server.handle("/", [](const Request &) {
            return html(pageOf("Shop") + "<script>document.body.prepend('We use cookies to make your visit "
                                         "better, so please accept all of them today')</script>");
        });
        QCOMPARE(verdictsAndCauses(render({server.url("/lost/kettle")}, {{"probe", {""}}})),
                 QStringList{"unsure soft-404"});
        StubServer files;
        files.script("/a.csv", {response(200, "a,b", "Content-Type: text/csv\r\n")});
        QCOMPARE(verdictsAndCauses(
                     render({files.script("/a", {redirect(302, "/a.csv")})}, {{"expect-text", {"c"}}})),
                 QStringList{"mismatch expect-text"});
    }

    void aPageThatStillSaysItIsLoadingDoesNotPass()
    {
        StubServer server;
        const QString url =
            server.script("/a", {html("<nav>Shop</nav><p>Loading...</p><script>fetch('/hold')</script>")});
        QCOMPARE(verdictsAndCauses(render({url}, {{"timeout", {"4"}}})), QStringList{"unsure unsettled"});
    }

    void secretsStayWithTheRowsOriginAndRowsShareNothing()
    {
        StubServer server(2);
        const QTemporaryDir folder;
        const QString other = server.url("/other", 1);
        server.script("/away", {redirect(302, other.toUtf8())});
        const QString first = server.script(
            "/first",
            {html(pageOf("One") + QString("<img src=/own><img src=/away><iframe "
                                          "src=%1></iframe><script>document.cookie = 'left=1'</script>")
                                      .arg(other))});
        const QString jar = writeFile(folder.filePath("jar"), "127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t7\n");
        render({first, server.script("/second", {html(pageOf("Two"))})}, {{"concurrency", {"1"}},
                                                                          {"header", {"X-Key: hush"}},
                                                                          {"user", {"me:secret"}},
                                                                          {"cookies", {jar}}});
        QCOMPARE(sentByBrowser(server, "/own", "x-key"), QByteArrayList{"hush"});
        QCOMPARE(sentByBrowser(server, "/second", "authorization"), QByteArrayList{"Basic bWU6c2VjcmV0"});
        QCOMPARE(sentByBrowser(server, "/second", "cookie"), QByteArrayList{"id=7"});
        for (const char *header : {"x-key", "authorization", "cookie", "proxy-authorization"})
            QCOMPARE(sentByBrowser(server, "/other", header), QByteArrayList({"", ""}));
    }

    /// No name can be looked up here, so whatever arrives has followed the mapping.
    void mappingsAndRootsHoldForAllThatAPageDoes()
    {
        Certificates certificates;
        certificates.make("root", {});
        StubServer server(
            1, certificates.make(
                   "site", {.issuer = "root", .altName = "DNS:shop.example.org", .isAuthority = false}));
        server.script("/worker.js",
                      {response(200, "fetch('/from-worker')", "Content-Type: text/javascript\r\n")});
        server.script("/", {scripted("app.innerText = 'Kettles for all'; new Worker('/worker.js'); new "
                                     "WebSocket('wss://shop.example.org/socket')")});
        Settings settings{{"connect-to", {QString("shop.example.org:443:127.0.0.1:%1").arg(server.port())}}};
        QCOMPARE(verdictsAndCauses(render({"https://shop.example.org/"}, settings)),
                 QStringList{"broken certificate"});
        settings.insert("cacert", {certificates.certificateFile("root")});
        QCOMPARE(columnOf(render({"https://shop.example.org/"}, settings), "browser_status"),
                 QStringList{"200"});
        QCOMPARE(server.requests("/from-worker").size() + server.requests("/socket").size(), 2);
    }

    void httpsIsNotTriedWhereTheServersOwnAnswerCounts()
    {
        Certificates certificates;
        StubServer secure(1, certificates.make("site", {.altName = "DNS:shop.example.org"}));
        StubServer plain;
        secure.script("/", {html(pageOf("Kettles"))});
        plain.script("/", {html(pageOf("Sorry"), {}, 404)});
        const Settings mapped{{"insecure", {""}},
                              {"connect-to",
                               {QString("shop.example.org:443:127.0.0.1:%1").arg(secure.port()),
                                QString("shop.example.org:80:127.0.0.1:%1").arg(plain.port())}}};
        const auto ending = [&](const Settings &more) {
            const RunRows rows = render({"http://shop.example.org/"}, overlay(mapped, more));
            return columnOf(rows, "verdict") + columnOf(rows, "browser_status");
        };
        QCOMPARE(ending({}), QStringList({"redirected", "200"}));
        QCOMPARE(ending({{"expect-status", {"200"}}}), QStringList({"mismatch", "404"}));
        QCOMPARE(ending({{"max-redirects", {"0"}}}), QStringList({"broken", "404"}));
    }

    void aKilledCommandLeavesNoBrowserAndTheNextRemovesItsProfile()
    {
        StubServer server;
        const QTemporaryDir folder;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", folder.path());
        QProcess command;
        command.setProcessEnvironment(environment);
        const auto start = [&](const QString &url) {
            command.start(BATCHFETCH_CLI, {"--browser", "-"});
            command.write(url.toUtf8());
            command.closeWriteChannel();
        };
        start(server.script("/a", {scripted("fetch('/hold')")}));
        QTRY_COMPARE_WITH_TIMEOUT(server.requests("/hold").size(), 1, 60'000);
        QVERIFY(processesUsing(folder.path()) > 0);
        command.kill();
        QVERIFY(command.waitForFinished());
        QTRY_COMPARE_WITH_TIMEOUT(processesUsing(folder.path()), 0, 60'000);
        QVERIFY(!QDir(folder.path()).isEmpty());

        start(server.script("/next", {application("Kettle")}));
        QVERIFY(command.waitForFinished(60'000));
        QCOMPARE(command.exitCode(), 0);
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

BATCHFETCH_TEST(RenderingTest)
#include "tst_rendering.moc"
