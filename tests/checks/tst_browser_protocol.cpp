#include "checks.h"
#include "files.h"
#include "pages.h"
#include "runs.h"
#include "scripted_browser.h"
#include "this_system.h"

using namespace batchfetch;
using namespace batchfetch::test;

/// Runs that ask a scripted browser.
class BrowserProtocolTest : public TestCase {
    Q_OBJECT

    static Settings asking(const ScriptedBrowser &browser, const Settings &more = {})
    {
        return overlay({{"browser", {""}}, {"inspect", {""}}, {"browser-path", {browser.program()}}}, more);
    }

    static QStringList refusingUrls(StubServer &server, int count)
    {
        server.handle("/refusing", [](const Request &) { return response(403); });
        return server.urls("/refusing", count);
    }

    static bool opens(const QJsonObject &call, const QString &url)
    {
        return call["method"] == "Page.navigate" && call["params"]["url"] == url;
    }

    FetchPool m_pool{8};

private Q_SLOTS:
    void onlyRowsThatABrowserCouldSettleAreLoaded()
    {
        StubServer server;
        const ScriptedBrowser browser;
        const QString refusing = refusingUrls(server, 1).first();
        const auto run =
            startRun(listOf({server.script("/fine", {html(pageOf("Tea"))}), refusing, "htp://typo"}), m_pool,
                     asking(browser));
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList({"ok", "ok", "broken invalid-url"}));
        QCOMPARE(columnOf(run->rows(), "status"), QStringList({"200", "403", ""}));
        QCOMPARE(columnOf(run->rows(), "browser_status"), QStringList({"", "200", ""}));
        QCOMPARE(columnOf(run->rows(), "page_title")[1], refusing);
        QCOMPARE(columnOf(run->rows(), "message")[1],
                 "A browser decided this, and got 200. A plain request got 403.");
        QCOMPARE(describeStatuses(*run->rows().at(1).record), "403, browser 200");
        QCOMPARE(browser.calls("Page.navigate").size(), 1);
    }

    void aCrawlFollowsTheLinksOfRenderedPages()
    {
        StubServer server;
        ScriptedBrowser browser;
        browser.body += "<a href=/added>Added</a>";
        server.script("/added", {html(pageOf("Tea"))});
        const auto list = listOf(
            {server.script("/", {html(pageOf("Home") + "<a href=/removed>Removed</a>")})}, {.crawls = true});
        const auto run = startRun(list, m_pool, asking(browser, {{"render", {""}}}));
        QVERIFY(waitForResults(*run));
        QCOMPARE(columnOf(run->rows(), "browser_url"), QStringList({server.url(), server.url("/added")}));
    }

    void aPageIsOpenedOnlyOnceItsTabReportsEvents()
    {
        StubServer server;
        ScriptedBrowser browser;
        browser.intercept = [&](const QJsonObject &call) {
            return call["method"] == "Page.enable" && browser.calls("Page.enable").size() == 1;
        };
        const auto run = startRun(listOf(refusingUrls(server, 2)), m_pool, asking(browser));
        QTRY_COMPARE(run->progress().done, 1);
        QCOMPARE(browser.calls("Page.navigate").size(), 1);
        browser.answer(browser.calls("Page.enable").first());
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList({"ok", "ok"}));
    }

    void aPageThatKillsTheBrowserCostsOneRow()
    {
        StubServer server;
        ScriptedBrowser browser;
        const QStringList urls = refusingUrls(server, 5);
        browser.intercept = [&](const QJsonObject &call) {
            if (opens(call, urls[1]))
                browser.die();
            return false;
        };
        const auto run = startRun(listOf(urls), m_pool, asking(browser));
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList({"ok", "unsure unsettled", "ok", "ok", "ok"}));
    }

    void aPageThatCannotBeReadEndsAtItsTimeout()
    {
        StubServer server;
        ScriptedBrowser browser;
        browser.intercept = [](const QJsonObject &call) { return call["method"] == "Runtime.evaluate"; };
        const auto run =
            startRun(listOf(refusingUrls(server, 1)), m_pool, asking(browser, {{"timeout", {"2"}}}));
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList{"unsure unsettled"});
    }

    void visitsKeepToThePerHostLimitAndAreResumed()
    {
        StubServer server;
        ScriptedBrowser browser;
        const QTemporaryDir folder;
        const QStringList urls = refusingUrls(server, 3);
        browser.intercept = [&](const QJsonObject &call) { return opens(call, urls[1]); };
        const Settings settings = asking(browser, {{"per-host", {"1"}}});
        const auto file = RunFile::at(folder.filePath("runs"));
        const auto run = startRun(listOf(urls), m_pool, settings, file);
        QTRY_COMPARE(browser.calls("Page.navigate").size(), 2);
        run->cancel();
        QVERIFY(waitForResults(*run));
        QCOMPARE(browser.calls("Target.createBrowserContext").size(), 2);
        QCOMPARE(verdictsAndCauses(run->rows()),
                 QStringList({"ok", "unchecked stopped", "unchecked stopped"}));

        browser.intercept = {};
        QCOMPARE(repeat(*run, {1, 2}, settings), "");
        QVERIFY(waitForResults(*run));
        const auto stored = file->rows(run->rows().info());
        QCOMPARE(columnOf(*stored, "browser_url"), urls);
        QVERIFY(!readFile(file->path()).contains(browser.program().toUtf8()));
    }

    void aBrowserThatCannotBeUsedIsRefusedBeforeAnyRequest()
    {
        SKIP_ON_WINDOWS("Its browsers are shell scripts.");
        const StubServer server;
        const QTemporaryDir folder;
        const QString locked =
            writeFile(folder.filePath("locked"),
                      "#!/bin/sh\necho DevTools remote debugging is disallowed by the system admin. >&2\n");
        const QString broken =
            writeFile(folder.filePath("broken"), "#!/bin/sh\necho No such library >&2; exit 1\n");
        for (const auto &[program, words] :
             {std::pair(locked, "RemoteDebuggingAllowed"), std::pair(broken, "No such library"),
              std::pair(folder.filePath("absent"), "absent” was not found")}) {
            QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
            Run run(m_pool);
            const RunRequest request =
                requestOf(listOf({server.url()}), {{"render", {""}}, {"browser-path", {program}}});
            VERIFY_CONTAINS(whyRefused(run, [&] { run.start(request); }), words);
        }
        QCOMPARE(server.connectionsMade(), 0);
    }
};

BATCHFETCH_TEST(BrowserProtocolTest)
#include "tst_browser_protocol.moc"
