#include "checks.h"
#include "command.h"
#include "files.h"
#include "sitemaps.h"
#include "sites.h"
#include "workbooks.h"

#include <QTemporaryDir>

using namespace batchfetch::test;

class CommandListsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aControlZAtTheEndIsNoRow()
    {
        QCOMPARE(runCommand({"--dry-run", "--columns", "url"}, "http://a.test/first\r\n\x1a").out,
                 "url\nhttp://a.test/first\n");
    }

    void workbooksAreReadAndWritten()
    {
        StubServer server;
        const QTemporaryDir folder;
        const QByteArray rows = rowOfTexts("Owner|Link") + rowOfTexts("me|" + server.url().toUtf8());
        const QString in = writeFile(folder.filePath("in.xlsx"),
                                     zipOf(workbookParts({{"A", rowOfTexts("http://no")}, {"B", rows}})));
        const QString out = folder.filePath("out.xlsx");
        const QString saved = folder.filePath("run");
        QCOMPARE(runCommand({in, "--sheet", "b", "-o", out, "--save", saved}).code, 0);
        QCOMPARE(runCommand({out, "--compare", out, "--columns", "change,Owner,found_at"}).out,
                 "change,Owner,found_at\nsame,me," + out + ":2\n");
        QCOMPARE(runCommand({"--report", saved, "--columns", "found_at"}).out, "found_at\n" + in + ":2\n");
        VERIFY_CONTAINS(runCommand({server.url(), "--format", "csv", "-o", folder.filePath("out.ods")}).err,
                        "contains CSV");
    }

    void aWorkbookReplacesTheOldOneOnlyWhenComplete()
    {
        StubServer server;
        const QTemporaryDir folder;
        const QString out = writeFile(folder.filePath("out.xlsx"), "old");
        QProcess process;
        process.start(BATCHFETCH_CLI, {server.url("/hold"), "-o", out});
        QTRY_COMPARE_WITH_TIMEOUT(server.active(), 1, 60'000);
        QCOMPARE(readFile(out), "old");
        server.release();
        QCOMPARE(waitForExit(process).code, 0);
        VERIFY_CONTAINS(partOf(readFile(out), "xl/worksheets/sheet1.xml"), "/hold");
        QCOMPARE(filesIn(folder.path()), QStringList{"out.xlsx"});
    }

    void aCrawlIsWrittenAtItsEndAndCanBeRepeated()
    {
        StubServer server;
        server.script("/", {linking({"/a", "/gone"}), linking({"/a"})});
        server.script("/a", {linking({"/gone", "/b"})});
        server.script("/gone", {response(404)});
        const QTemporaryDir folder;
        const QString saved = folder.filePath("run");
        const Exited first = runCommand({"--crawl", server.url(), "--save", saved, "--only", "broken"});
        QCOMPARE(first.code, 1);
        VERIFY_CONTAINS(first.out, ",found_at,link_text,link_count\n3,");
        VERIFY_CONTAINS(first.out, "," + server.url() + ",to /gone,2\n");
        VERIFY_CONTAINS(runCommand({"--report", saved, "--format", "html"}).out,
                        ">/</a><br><a href=\"" + server.url("/a"));
        QCOMPARE(runCommand({"--again", saved, "--columns", "change,link_count,link_text"}).out,
                 "change,link_count,link_text\nsame,0,\nsame,1,to /a\nsame,1,to /gone\nsame,1,to /b\n");

        const Exited limited = runCommand({"--crawl", server.url(), "--max-pages", "1"});
        QCOMPARE(limited.code, 3);
        VERIFY_CONTAINS(limited.err, "--max-pages");
        QCOMPARE(runCommand({"--crawl", ""}).code, 2);
        VERIFY_CONTAINS(runCommand({"--links", "--head", server.url()}).err, "fetches no bodies");
    }

    void aKilledCrawlNeitherPassesNorReportsFalseChanges()
    {
        StubServer server;
        server.script("/", {linking({"/gone", "/slow"})});
        server.script("/gone", {response(404)});
        server.script("/slow", {response(200), heldBack(linking({}))});
        const QTemporaryDir folder;
        const QString old = folder.filePath("old");
        const QString saved = folder.filePath("run");
        QCOMPARE(runCommand({"--crawl", server.url(), "--save", old}).code, 1);
        QProcess process;
        process.start(BATCHFETCH_CLI, {"--crawl", server.url(), "--save", saved, "--compare", old});
        QTRY_VERIFY_WITH_TIMEOUT(runCommand({"--report", saved}).out.contains(",broken,"), 60'000);
        process.kill();
        process.waitForFinished();
        const Exited report = runCommand({"--report", saved, "--fail-on", "broke"});
        QCOMPARE(report.code, 3);
        VERIFY_CONTAINS(report.err, "may lack links");
        server.release();
        VERIFY_CONTAINS(runCommand({"--resume", saved}).err, "Add --compare");
        QCOMPARE(runCommand({"--resume", saved, "--compare", old, "--columns", "change"}).out,
                 "change\nsame\nsame\nsame\n");
    }

    void aMissingSitemapNeverLooksLikeSuccess()
    {
        StubServer server;
        const QString good = serve(server, "/sitemap.xml", urlset({server.url("/page")}));
        const QString lost = server.script("/lost.xml", {redirect(301, "/index.xml")});
        const Exited child =
            runCommand({"--quick", "--sitemap", serve(server, "/index.xml", sitemapIndex({good, lost}))});
        QCOMPARE(child.code, 1);
        VERIFY_CONTAINS(child.out, "It redirects to the index that lists it.");
        server.script("/robots.txt", {response(503), response(200, "\n")});
        const Exited robots = runCommand({"--quick", "--sitemap", server.url()});
        QCOMPARE(robots.code, 3);
        VERIFY_CONTAINS(robots.out, "robots.txt gave status 503");
    }

    void sitemapsComeAfterOtherInputs()
    {
        StubServer server;
        const QString lost = serve(server, "/lost", "<html>");
        const QString map = serve(server, "/map", urlset({server.url("/b")}));
        const QStringList arguments{"--sitemap",      map,         "--sitemap",   lost,
                                    server.url("/a"), "--columns", "url,found_at"};
        const QString rows = QString("url,found_at\n%1/a,\n%1/b,%1/map\n%1/lost,\n").arg(server.url(""));
        const Exited dry = runCommand(arguments + QStringList{"--dry-run"});
        QCOMPARE(std::pair(dry.out, dry.code), std::pair(rows, 1));
        QCOMPARE(server.requests().size(), 2);
        const Exited done = runCommand(arguments);
        QCOMPARE(std::pair(done.out, done.code), std::pair(rows, 1));
        QCOMPARE(runCommand({"--sitemap", lost}).code, 2);
    }

    void redirectRulesNeedNoColumnFlags()
    {
        StubServer server;
        const QTemporaryDir folder;
        server.script("/a", {redirect(301, "/new")});
        server.script("/b", {redirect(302, "/new")});
        const QString rules = "/a /new\n/b /new\n";
        const QString saved = folder.filePath("run");
        VERIFY_CONTAINS(runCommand({}, rules).err, "need the site's address as --base-url");
        const Exited first =
            runCommand({"--base-url", server.url(), "--save", saved, "--format", "jsonl"}, rules);
        VERIFY_CONTAINS(first.out, R"("columns":{})");
        QCOMPARE(runCommand({"--again", saved, "--columns", "url,verdict,found_at"}).out,
                 "url,verdict,found_at\n/a,ok,standard input:1\n/b,mismatch,standard input:2\n");
        VERIFY_CONTAINS(runCommand({"--base-url", server.url()}, "/* /new\n").err,
                        "Skipped 1 rule with a wildcard");
    }

    void aBaseUrlThatNoRowUsesIsNoticed()
    {
        const QStringList arguments{"--dry-run", "--base-url", "https://staging.test"};
        VERIFY_CONTAINS(runCommand(arguments, "https://a.test").err, "--staging");
        QVERIFY(
            !runCommand(arguments + QStringList{"https://a.test", "-"}, "/a").err.contains("--connect-to"));
    }

    void aListThatDoesNotDecodeIsRefused()
    {
        const StubServer server;
        const QTemporaryDir folder;
        const QString list =
            writeFile(folder.filePath("a.csv"), "url;owner\r\n" + server.url().toUtf8() + ";Zo\xeb\r\n");
        const Exited refused = runCommand({"-q", list});
        QCOMPARE(refused.code, 2);
        VERIFY_CONTAINS(refused.err, "Line 2 is not valid UTF-8");
        VERIFY_CONTAINS(refused.err, "--encoding windows-1252");
        QCOMPARE(server.connectionsMade(), 0);
        QCOMPARE(runCommand({list, "--encoding", "windows-1252", "--columns", "owner"}).out, "owner\nZoë\n");
        // A replacement character that is properly encoded is text like any other.
        QCOMPARE(runCommand({"--columns", "owner"}, "url;owner\n" + server.url() + ";\ufffd").out,
                 "owner\n\ufffd\n");
    }

    void aDeclaredEncodingIsUsed_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("XML") << QByteArray(
            "<?xml version='1.0' "
            "encoding='ISO-8859-1'?><urlset><url><loc>http://x.test/th\xe9,1;2</loc></url></urlset>");
        QTest::newRow("HTML") << QByteArray(
            "<!doctype html><meta charset=windows-1252><a href='http://x.test/th\xe9,1;2'>a</a>");
        QTest::newRow("XHTML") << QByteArray("<?xml version='1.0'?><html><meta charset='iso-8859-1'/><a "
                                             "href='http://x.test/th\xe9,1;2'>a</a></html>");
        QTest::newRow("sep=|") << QByteArray("sep=|\r\nname|link\r\na|http://x.test/thé,1;2\r\n");
        QTest::newRow("quoted sep") << QByteArray(
            "\xef\xbb\xbf\"SEP=^\"\nname^link\na^http://x.test/thé,1;2\n");
        QTest::newRow("one column") << QByteArray("sep=\t\nhttp://x.test/thé,1;2\n");
    }
    void aDeclaredEncodingIsUsed()
    {
        QFETCH(QByteArray, content);
        const QTemporaryDir folder;
        QCOMPARE(
            runCommand({"--dry-run", "--columns", "request_url", writeFile(folder.filePath("list"), content)})
                .out,
            "request_url\n\"http://x.test/th%C3%A9,1;2\"\n");
    }

    void aPaddedNumberKeepsItsZeros()
    {
        Parts parts = workbookParts(
            {{"A",
              rowOfTexts("url|a|b|c|d") +
                  R"(<row><c t="inlineStr"><is><t>http://x.test</t></is></c><c s="0"><v>501</v></c><c s="0"><v>-7</v></c><c s="0"><v>1.5</v></c><c s="1"><v>5</v></c></row>)"}});
        parts["xl/styles.xml"] =
            R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="00.00"/></numFmts><cellXfs><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>)";
        const QTemporaryDir folder;
        QCOMPARE(runCommand({"--dry-run", "--columns", "columns",
                             writeFile(folder.filePath("a.xlsx"), zipOf(parts))})
                     .out,
                 "a,b,c,d\n00501,-00007,1.5,5\n");
    }
};

BATCHFETCH_TEST(CommandListsTest)
#include "tst_lists.moc"
