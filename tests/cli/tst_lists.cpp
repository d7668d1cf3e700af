#include "checks.h"
#include "command.h"
#include "files.h"
#include "sitemaps.h"
#include "workbooks.h"

#include <QTemporaryDir>

using namespace batchfetch::test;

class CommandListsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aWorkbookGoesInAndComesOut()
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
        VERIFY_CONTAINS(runCommand({server.url(), "-o", folder.filePath("out.ods")}).err, "holds CSV");
    }

    void aWorkbookReplacesTheOldOneOnlyWhenWhole()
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

    void rulesAreAMapWithNoColumnsOfItsOwn()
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
        VERIFY_CONTAINS(runCommand(arguments, "https://a.test").err, "--connect-to");
        QVERIFY(
            !runCommand(arguments + QStringList{"https://a.test", "-"}, "/a").err.contains("--connect-to"));
    }
};

BATCHFETCH_TEST(CommandListsTest)
#include "tst_lists.moc"
