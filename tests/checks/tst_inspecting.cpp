#include "checks.h"
#include "files.h"
#include "pages.h"
#include "runs.h"
#include "sql.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class InspectingTest : public TestCase {
    Q_OBJECT

    RunRows fetched(const QStringList &lines, Settings typed = {}, const ListOptions &options = {})
    {
        typed.insert("inspect", {""});
        const auto run = startRun(listOf(lines, options), m_pool, typed);
        if (!waitForResults(*run))
            qFatal("The run did not finish");
        return run->rows();
    }

    FetchPool m_pool{8};

private Q_SLOTS:
    void browserHeadersAreSentUnlessOverridden()
    {
        StubServer server;
        fetched({server.url()}, {{"header", {"Accept-Language: de"}}});
        QVERIFY(server.requests().first().headers["accept"].startsWith("text/html,"));
        QCOMPARE(server.requests().first().headers["accept-language"], "de");
    }

    void aRefreshIsFollowedLikeARedirect()
    {
        StubServer server(2);
        server.script("/there", {html(pageOf("There"))});
        server.script("/loop2", {refresh("0;url=/loop")});
        const RunRows rows = fetched(
            {server.script("/meta", {refresh("0; url=there", "Set-Cookie: a=b\r\n")}),
             server.script(
                 "/header",
                 {response(200, "x", "Refresh: 1;url=" + server.url("/away", 1).toUtf8() + "\r\n")}),
             server.script("/loop", {refresh("0;url=/loop2")}),
             server.script("/file", {refresh("0;url=file:///nothing")}),
             server.script("/gone", {html("<meta http-equiv=refresh content='0;url=/there'>", {}, 404)})},
            {{"user", {"me:secret"}}});
        QCOMPARE(verdictsAndCauses(rows),
                 QStringList({"redirected", "redirected", "broken loop", "ok", "broken status"}));
        QCOMPARE(columnOf(rows, "redirect_chain").first(), "200 " + server.url("/meta"));
        QCOMPARE(columnOf(rows, "page_title").first(), "There");
        QCOMPARE(rows.at(0).record->facts.bytes, pageOf("There").size());
        QCOMPARE(server.requests("/there").first().headers["cookie"], "a=b");
        QVERIFY(server.requests("/there").first().headers.contains("authorization"));
        QVERIFY(!server.requests("/away").first().headers.contains("authorization"));

        QCOMPARE(verdictsAndCauses(fetched({server.url("/loop")}, {{"max-redirects", {"1"}}})),
                 QStringList{"broken too-many-redirects"});
        const RunRows unfollowed = fetched({server.url("/meta")}, {{"max-redirects", {"0"}}});
        QCOMPARE(verdictsAndCauses(unfollowed), QStringList{"redirected"});
        VERIFY_CONTAINS(columnOf(unfollowed, "message").first(), "refreshes to " + server.url("/there"));
        QCOMPARE(verdictsAndCauses(
                     fetched({server.script("/slow", {refresh("0;url=/hold")})}, {{"timeout", {"0.3"}}})),
                 QStringList{"unsure timeout"});
    }

    void aSuspicionQuotesEvidenceAndAnExpectedUrlOverridesIt()
    {
        StubServer server;
        server.script("/", {html(pageOf("Acme", {}, article() + "<p id=prices>"))});
        const QString missing = server.script("/missing", {html(pageOf("Page not found | Acme"))});
        const QString home = server.script("/old", {redirect(301, "/")});
        const RunRows rows =
            fetched({"url,new", missing + ',', missing + ",/missing", home + ',', home + ",/", home + ",/new",
                     server.script("/prices", {redirect(301, "/#prices")}) + ',',
                     server.script("/check", {html(pageOf("Just a moment...", {}, {}))}) + ",/new",
                     server.script("/real", {html(pageOf("Page not found"), {}, 404)}) + ','},
                    {}, {.expectUrlColumn = "new"});
        QCOMPARE(verdictsAndCauses(rows),
                 QStringList({"unsure soft-404", "unsure soft-404", "unsure to-home", "ok",
                              "mismatch expect-url", "redirected", "unsure challenge", "broken status"}));
        VERIFY_CONTAINS(columnOf(rows, "message").first(), "The title says “Page not found | Acme”.");
    }

    void theAnchorThatSurvivesTheRedirectsIsChecked()
    {
        StubServer server;
        const QString page = server.script("/doc", {html(pageOf("Doc", {}, "<p id=a>" + article()))});
        QCOMPARE(verdictsAndCauses(fetched({server.script("/keeps", {redirect(301, "/doc")}) + "#gone",
                                            server.script("/sets", {redirect(301, "/doc#gone")}) + "#a",
                                            server.script("/mends", {redirect(301, "/doc#a")}) + "#gone",
                                            server.script("/drops", {refresh("0;url=/doc")}) + "#gone",
                                            server.url("/text") + "#gone"})),
                 QStringList(
                     {"unsure missing-anchor", "unsure missing-anchor", "redirected", "redirected", "ok"}));
        for (const Settings &typed : {Settings{{"max-bytes", {"200"}}}, Settings{{"head", {""}}}})
            QCOMPARE(verdictsAndCauses(fetched({page + "#gone"}, typed)), QStringList{"ok"});
    }

    void onlyTheStartOfALargeFileIsRead_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("start");
        QTest::addColumn<int>("size");
        QTest::addColumn<Settings>("typed");
        QTest::addColumn<bool>("isCut");
        const int large = 1024 * 1024 + 1;
        const auto add = [](const char *name, const char *type, const QString &start, int size,
                            const Settings &typed,
                            bool isCut) { QTest::newRow(name) << type << start << size << typed << isCut; };
        add("PDF", "application/pdf", {}, large, {}, true);
        add("quick", "Video/MP4; codecs=x", {}, large, {{"quick", {""}}}, true);
        add("no type", "", QString("PK") + QChar(), large, {}, true);
        add("no type, PDF", "", "%PDF-1.4", large, {}, true);
        add("no type, text", "", "Dear", large, {}, false);
        add("1 MiB", "application/pdf", {}, large - 1, {}, false);
        for (const char *type : {"text/html", "text/csv", "application/ld+json", "application/rss+xml"})
            add(type, type, {}, large, {}, false);
        add("default cap, typed", "application/pdf", {}, large, {{"max-bytes", {"10485760"}}}, false);
        add("watch", "application/pdf", {}, large, {{"watch", {""}}}, false);
        add("text", "application/pdf", {}, large, {{"reject-text", {"draft"}}}, false);
        add("source", "application/pdf", {}, large, {{"expect-source", {"x"}}}, false);
        add("value", "application/pdf", {}, large, {{"extract", {"version=regex:PDF"}}}, false);
    }

    void onlyTheStartOfALargeFileIsRead()
    {
        QFETCH(QString, type);
        QFETCH(QString, start);
        QFETCH(int, size);
        QFETCH(Settings, typed);
        QFETCH(bool, isCut);
        StubServer server;
        const QString url = server.script(
            "/file", {response(200, start.toLatin1().leftJustified(size, 'x'),
                               type.isEmpty() ? QByteArray()
                                              : QByteArray("Content-Type: " + type.toLatin1() + "\r\n"))});
        const auto run = startRun(listOf({url, url}), m_pool, typed);
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList(2, "ok"));
        QCOMPARE(run->rows().at(1).record->facts.truncated, isCut);
        QCOMPARE(run->rows().at(1).record->facts.bytes, isCut ? 8192 : size);
        // The core by itself hands out bodies, so it reads them.
        QCOMPARE(fetchAll({url}).results.first().bytes, size);
    }

    void anExpectationExcusesOnlyItsOwnSuspicions()
    {
        StubServer server;
        server.script("/news/", {html(pageOf("News"))});
        server.script("/blank/", {html("", {}, 202)});
        const QString shell = server.script("/app", {html("<script src=app.js></script>")});
        QCOMPARE(verdictsAndCauses(fetched(
                     {"url,new,code", server.script("/news/a.pdf", {redirect(301, "/news/")}) + ",/news/,",
                      server.script("/blank/a", {redirect(301, "/blank/")}) + ",/blank/,", shell + ",/app,",
                      shell + ",,200", server.script("/none", {html("", {}, 204)}) + ",,"},
                     {}, {.expectUrlColumn = "new", .expectStatusColumn = "code"})),
                 QStringList({"ok", "unsure empty", "unsure needs-script", "ok", "ok"}));
        QCOMPARE(verdictsAndCauses(fetched({shell}, {{"expect-source", {"app.js"}}})), QStringList{"ok"});
    }

    void theRefreshOfABotCheckIsNotFollowed()
    {
        StubServer server;
        QCOMPARE(
            verdictsAndCauses(fetched({server.script(
                "/a",
                {html("<title>Just a moment...</title><meta http-equiv=refresh content='5;url=/b'>")})})),
            QStringList{"unsure challenge"});
        QCOMPARE(server.requests().size(), 1);
    }

    void aProbeFindsACatchAllWithinTheLimits()
    {
        StubServer server;
        const auto catchAll = [](const Request &request) {
            return html(pageOf("Acme", "Hmm", "<p>Nuqneh, " + request.target));
        };
        server.handle("/gone", catchAll);
        server.handle("/batchfetch-probe", catchAll);
        const QTemporaryDir folder;
        const RunRows rows =
            fetched(QStringList{server.script("/", {catchAll({})}),
                                server.script("/kettle", {html(pageOf("Acme", "Kettle"))})} +
                        server.urls("/gone", 3),
                    {{"probe", {""}}, {"per-host", {"1"}}, {"save-bodies", {folder.path()}}});
        QCOMPARE(verdictsAndCauses(rows), QStringList({"ok", "ok"}) + QStringList(3, "unsure soft-404"));
        QCOMPARE(server.requests().size(), 6);
        QCOMPARE(server.peak(), 1);
        QCOMPARE(filesIn(folder.path()).size(), 5);
    }

    void aProbeOfAnotherOriginGetsNoCredentials()
    {
        StubServer asked;
        StubServer other;
        asked.handle("/batchfetch-probe", [](const Request &) { return response(404); });
        other.handle("/batchfetch-probe", [](const Request &) { return redirect(302, "/start/here"); });
        other.script("/gone", {redirect(302, "/start/here")});
        const RunRows rows = fetched({asked.script("/a", {redirect(301, other.url("/gone").toUtf8())}),
                                      asked.script("/b", {redirect(301, other.url("/b").toUtf8())})},
                                     {{"probe", {""}}, {"user", {"me:secret"}}});
        QCOMPARE(verdictsAndCauses(rows), QStringList({"unsure soft-404", "redirected"}));
        QVERIFY(asked.requests("/batchfetch-probe").value(0).headers.contains("authorization"));
        QCOMPARE(other.requests("/batchfetch-probe").size(), 1);
        for (const Request &request : other.requests())
            QVERIFY(!request.headers.contains("authorization"));
    }

    void rowsWhoseProbeIsStoppedAreLeftToResume()
    {
        StubServer server;
        server.handle("/batchfetch-probe", [](const Request &) {
            return Reply{response(404).bytes, false, true};
        });
        const auto run = startRun(listOf({server.url("/a"), server.script("/b", {response(404)})}), m_pool,
                                  {{"probe", {""}}});
        QTRY_VERIFY(run->progress().done == 1 && server.requests("/batchfetch-probe").size() == 1);
        run->cancel();
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList({"unchecked stopped", "broken status"}));
        QVERIFY(run->wasStopped());
        server.release();
        QCOMPARE(repeat(*run, {0}, {{"probe", {""}}}), "");
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()).first(), "ok");
    }

    void factsAreSavedOnlyWhereTheyWereRead()
    {
        StubServer server;
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        const auto list = listOf({server.script(
            "/a", {html(pageOf("See http://me:secret@x.test/", "Tea"), "X-Robots-Tag: none\r\n")})});
        QVERIFY(!saveRun(path, list).at(0).record->page);
        saveRun(path, list, {{"inspect", {""}}});
        const auto file = RunFile::at(path);
        QVERIFY(*file->rows(*file->info())->at(0).record->page ==
                (PageFacts{"See http://me:***@x.test/", "Tea", {}, {}, "none", false}));
        QCOMPARE(runSql(path, "SELECT page_h1, page_indexable FROM results WHERE run = 2", 2),
                 QStringList{"Tea,0"});
    }
};

BATCHFETCH_TEST(InspectingTest)
#include "tst_inspecting.moc"
