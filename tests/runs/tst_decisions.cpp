#include "checks.h"
#include "files.h"
#include "pages.h"
#include "runs.h"
#include "runs/compare/comparing.h"
#include "runs/decisions.h"
#include "runs/summary/summary.h"
#include "runs/updated_list.h"
#include "sql.h"

#include <batchfetch/export.h>

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class DecisionsTest : public TestCase {
    Q_OBJECT

    static RunRows fetched(const RunRequest &request)
    {
        const FetchPool pool(4);
        const auto run = startRun(request, pool);
        return waitForResults(*run) ? run->rows() : RunRows();
    }
    static Settings mappedTo(const StubServer &server, Settings settings = {})
    {
        settings.insert("connect-to", {QString("::127.0.0.1:%1").arg(server.port())});
        return settings;
    }
    static RunRows reopened(const QString &path)
    {
        const auto file = RunFile::at(path);
        return *file->rows(*file->info());
    }

private Q_SLOTS:
    void aRuleAcceptsStatuses_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("verdicts");
        QTest::newRow("a host and its subdomains") << "Shop.test=999"
                                                   << "ok ok unsure ok broken broken";
        QTest::newRow("one subdomain") << "www.shop.test = 900-999"
                                       << "unsure ok unsure unsure broken broken";
        QTest::newRow("any host") << "404,9xx"
                                  << "ok ok ok ok ok broken";
        QTest::newRow("a failed transfer") << "200"
                                           << "unsure unsure unsure unsure broken broken";
    }
    void aRuleAcceptsStatuses()
    {
        QFETCH(QString, rule);
        StubServer server;
        server.script("/", {response(999)});
        server.script("/short", {redirect(301, "http://shop.test/")});
        server.script("/gone", {response(404)});
        server.script("/cut", {raw("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nab")});
        const RunRows rows = fetched(
            requestOf(listOf({"http://shop.test/", "http://www.shop.test/", "http://myshop.test/",
                              "http://t.test/short", "http://shop.test/gone", "http://shop.test/cut"}),
                      mappedTo(server, {{"accept", {rule}}})));
        QTEST(columnOf(rows, "verdict").join(' '), "verdicts");
        QCOMPARE(columnOf(rows, "status").first(), "999");
        QCOMPARE(columnOf(rows, "updated_url")[3], "http://t.test/short");
    }

    void aRuleMustBeValid()
    {
        for (const char *rule : {"sometimes", "", "=404", "a.test=", "301 > 200", "a b=404"})
            VERIFY_CONTAINS(readSettings({{"accept", {rule}}}).problem().message,
                            "--accept must be statuses");
    }

    void aRuleTakesNoPortOrPath()
    {
        for (const char *rule : {"a.test:81=404", "https://a.test/docs=404"})
            VERIFY_CONTAINS(readSettings({{"accept", {rule}}}).problem().message, "no port or path");
        QVERIFY(readSettings({{"accept", {"https://a.test/=404", "::1=404", "*.a.test=404"}}}));
    }

    void acceptingARedirectConfirmsOnlyThatTarget()
    {
        StubServer server;
        std::atomic<bool> isSold = false;
        server.handle("/shop/",
                      [&](const Request &) { return redirect(301, isSold ? "/slots" : "/offers"); });
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        const auto list =
            listOf({server.url("/shop/kettle"), server.url("/shop/mixer"), server.url("/shop/pan")});
        const RunRows first = saveRun(path, list);
        for (const RunRows &rows : {first, reopened(path)})
            VERIFY_CONTAINS(Summary::of(rows).byCause.value(0).headline,
                            "3 links are redirected to the same page");

        const RunRows rows = decide(first, {0}, accepting())->rows;
        QCOMPARE(rows.indexesOfDigests(&RowDigest::isOpen), QList<qsizetype>({1, 2}));
        ListUpdater updater({}, {}, false);
        QVERIFY(!updater.addAll(rows));
        QVERIFY(updater.moves().at(0).isChosen && !updater.moves().at(1).isChosen);
        isSold = true;
        const RunRows later = saveRun(path, list);
        QCOMPARE(columnOf(later, "verdict").first(), "redirected");
        QCOMPARE(columnOf(later, "updated_url").first(), server.url("/offers"));
    }

    void aReportShowsTheNoteOnAnAcceptedRow()
    {
        const QTemporaryDir folder;
        const RunRows accepted =
            decide(saveRun(folder.filePath("runs"), listOf({"htp://typo"})), {0}, accepting())->rows;
        QVERIFY(exportRows(decide(accepted, {0}, noting("On <purpose>"))->rows, folder.filePath("a.html")));
        VERIFY_CONTAINS(readFile(folder.filePath("a.html")), "On &lt;purpose&gt;");
    }

    void anAcceptanceHoldsForOneResult()
    {
        StubServer server;
        std::atomic<int> status = 403;
        server.handle("/a", [&](const Request &) { return response(status); });
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        const auto list =
            listOf({server.url("/a"), server.url("/b"), server.url("/a").replace("http", "HTTP")});
        saveRun(path, list);
        const auto decided = decide(saveRun(path, list), {0, 1}, accepting());
        QCOMPARE(decided->changedRows, 2);
        for (const RunRows &rows : {decided->rows, reopened(path)}) {
            QCOMPARE(verdictsAndCauses(rows), QStringList(3, "ok"));
            QCOMPARE(columnOf(rows, "status").first(), "403");
            QCOMPARE(columnOf(rows, "change"), QStringList({"changed", "same", "changed"}));
            QCOMPARE(Summary::of(rows).decided.value(0).headline, "2 links were accepted");
            VERIFY_CONTAINS(columnOf(rows, "message").first(), "Accepted after a review.");
        }
        QCOMPARE(runSql(path, "SELECT verdict, change FROM results WHERE run = 2 LIMIT 1", 2),
                 QStringList{"ok,changed"});

        QCOMPARE(columnOf(saveRun(path, list), "change"), QStringList(3, "same"));
        status = 401;
        const RunRows lapsed = saveRun(path, list);
        QCOMPARE(verdictsAndCauses(lapsed).first(), "unsure status");
        QCOMPARE(columnOf(lapsed, "change").first(), "broke");
        VERIFY_CONTAINS(columnOf(lapsed, "message").first(), "has changed since it was accepted");
    }

    void undoingRestoresTheRecord()
    {
        StubServer server;
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        server.script("/soft", {html(pageOf("Page not found"))});
        const RunRows rows =
            saveRun(path, listOf({server.script("/old", {redirect(302, "/soft")})}), defaultSettings());
        const QStringList stored = runSql(path, "SELECT * FROM records", 35);
        const auto noted = decide(rows, {0}, noting("Ask  Ann, http://me:hush@x.test/"));
        const auto accepted = decide(noted->rows, {0}, accepting());
        VERIFY_CONTAINS(columnOf(accepted->rows, "message").first(), "Ask Ann, http://me:***@x.test/");
        QVERIFY(!readFile(path).contains("hush"));

        const auto undone = setDecisions(setDecisions(accepted->rows, accepted->before)->rows, noted->before);
        QCOMPARE(runSql(path, "SELECT * FROM records", 35), stored);
        QCOMPARE(runSql(path, "SELECT count(*) FROM decisions"), QStringList{"0"});
        QCOMPARE(undone->rows.tally(), rows.tally());
    }

    void aFileThatHasChangedIsNotWritten()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        const RunRows first = saveRun(path, listOf({"htp://typo"}));
        saveRun(path, listOf({"htp://typo"}));
        VERIFY_CONTAINS(decide(first, {0}, accepting()).problem().message, "changed by another program");
    }

    void aFileOfFormat1TakesDecisions()
    {
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("runs"),
                                       readFile(BATCHFETCH_SOURCE_DIR "/tests/runs/format_1.batchfetch"));
        const RunRows before = reopened(path);
        QVERIFY(decide(before, {0}, noting("Seen")));
        QCOMPARE(columnOf(reopened(path), "verdict"), columnOf(before, "verdict"));
        VERIFY_CONTAINS(columnOf(reopened(path), "message").first(), "Seen");
    }

    void aWrongTargetIsAcceptedOnlyAsItWas()
    {
        StubServer server;
        const QString old = server.script(
            "/jobs", {redirect(301, "/about"), redirect(301, "/about"), redirect(301, "/shop")});
        const QTemporaryDir folder;
        const auto map = listOf({"url,new", old + ",/careers"}, {.expectUrlColumn = "new"});
        QVERIFY(decide(saveRun(folder.filePath("runs"), map), {0}, accepting()));
        QCOMPARE(verdictsAndCauses(saveRun(folder.filePath("runs"), map)), QStringList{"ok"});
        QCOMPARE(verdictsAndCauses(saveRun(folder.filePath("runs"), map)),
                 QStringList{"mismatch expect-url"});
    }

    void aReplacementIsTrustedOnlyIfItPasses()
    {
        StubServer server;
        server.handle("/gone", [](const Request &) { return response(404); });
        server.script("/new", {html(pageOf("Tea"))});
        const QTemporaryDir folder;
        const EditableList list{server.urls("/gone", 2).join('\n'), {}};
        const Settings settings{{"expect-permanent", {""}}, {"expect-text", {"Coffee"}}};
        RunRows rows = saveRun(folder.filePath("runs"), listOf({list.text}), settings);
        for (const auto &[index, typed] : {std::pair(0, "/new#a b"), std::pair(1, "/gone-too")}) {
            const auto request = requestForReplacement(typed, rows.at(index), rows, settings);
            rows = decide(rows, {index}, replacingWith(replacementFrom(fetched(*request).at(0))))->rows;
        }
        rows = saveRun(folder.filePath("runs"), listOf({list.text}));
        QCOMPARE(columnOf(rows, "verdict"), QStringList(2, "broken"));
        QCOMPARE(Summary::of(rows).decided.value(0).headline, "1 link has a replacement");
        ListUpdater updater(list, {}, false);
        QVERIFY(!updater.addAll(rows));
        QCOMPARE(updater.moves().first().to.title, "Tea");
        const auto file = updater.write(updater.moves(), false);
        QCOMPARE(QString(file->bytes), server.url("/new#a%20b\n") + server.url("/gone1"));
        VERIFY_CONTAINS(file->notice, "Left 1 link: The replacement did not pass");
    }

    void aReplacementGetsOnlyTheSecretsOfItsHost()
    {
        StubServer server(2);
        const Settings settings{{"user", {"me:hush"}}};
        const RunRows rows = fetched(requestOf(listOf({server.url()}), settings));
        for (const int host : {0, 1})
            fetched(*requestForReplacement(server.url("/new", host), rows.at(0), rows, settings));
        QVERIFY(server.requests("/new").at(0).headers.contains("authorization"));
        QVERIFY(!server.requests("/new").at(1).headers.contains("authorization"));
        QNetworkCookie session("session", "of-a-login");
        session.setDomain("127.0.0.1");
        session.setPath("/");
        fetched(*requestForReplacement(server.url("/inside"), rows.at(0), rows, {}, {session}));
        QCOMPARE(server.requests("/inside").at(0).headers.value("cookie"), "session=of-a-login");
        VERIFY_CONTAINS(
            requestForReplacement("http://me:hush@x.test/", rows.at(0), rows, {}).problem().message,
            "never stored");
    }

    void aComparisonSaysThatTheSettingsDiffer()
    {
        StubServer server;
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        saveRun(path, listOf({server.url()}));
        QCOMPARE(describeChanges(saveRun(path, listOf({server.url()}), {{"concurrency", {"2"}}})),
                 "Compared with run 1: 1 same.");
        saveRun(path, listOf({server.url()}), {{"expect-text", {"Tea"}}});
        QCOMPARE(describeChanges(reopened(path)), "Compared with run 2: 1 broke. The settings differ from "
                                                  "that run's, which may explain changes: --expect-text.");
    }

    void stagingMapsEveryPortAndWww()
    {
        StubServer server;
        const FetchPool pool(4);
        const auto run =
            startRun(listOf({"http://shop.test/", "http://shop.test:81/"}), pool,
                     {{"staging", {QString("https://www.shop.test/=127.0.0.1:%1").arg(server.port())}}});
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()), QStringList(2, "ok"));
        QCOMPARE(run->notices(), QStringList());
        QCOMPARE(settingsOf({{"staging", {"shop.test=::1"}}}).options.connectTo,
                 QStringList({"shop.test::[::1]:", "www.shop.test::[::1]:"}));
        VERIFY_CONTAINS(readSettings({{"staging", {"shop.test"}}}).problem().message, "--staging needs");
    }
};

BATCHFETCH_TEST(DecisionsTest)
#include "tst_decisions.moc"
