#include "checks.h"
#include "compressed.h"
#include "documents.h"
#include "files.h"
#include "lists/list_sources.h"
#include "read_sample.h"
#include "runs.h"
#include "stub_server.h"
#include "this_system.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

/// Redirect rules, access logs and folders.
class ServerFilesTest : public TestCase {
    Q_OBJECT

    static QByteArray logLine(const QByteArray &request, int status = 200)
    {
        return "192.0.2.1 - - [01/Mar/2026:10:00:00 +0000] \"" + request + " HTTP/1.1\" " +
               QByteArray::number(status) + " 5 \"https://referrer.test/\" \"Robot\"\n";
    }

private Q_SLOTS:
    void rulesAreRead_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("rows");
        QTest::addColumn<QString>("notice");
        const auto row = [](const char *tag, const QString &text, const QStringList &rows,
                            const char *notice = "") { QTest::newRow(tag) << text << rows << notice; };
        row("conditions",
            "<IfModule mod_alias.c>\nRedirect 301 /a /b\n<If \"%{HTTP_HOST} == 'x'\">\n<IfModule "
            "y>\nRedirect /no /b\n"
            "</IfModule>\nRedirect /no /b\n</If>\nRedirect /c /d\n</IfModule>\n<IfModule !z>\nRedirect /no "
            "/b\n</IfModule>",
            {"2 /a /b 301 > *", "9 /c /d 302 > *"}, "Skipped 3 rules");
        row("an nginx map",
            "map $uri $age { /x 1h; }\nmap $request_uri $to {\n  default \"\";\n  /a /b; \"/c d\" '@/e';\n"
            "  ~^/(.*) /n/$1;\n  /f /g$is_args;\n}\nserver { if ($to) { return 301 $to; } rewrite ^/h /i; }",
            {"4 /a /b 3xx > *", "4 /c d @/e 3xx > *"}, "Skipped 3 rules");
        row("its entries alone", "# Old pages\n/a @/b;\n/c /d; # moved",
            {"2 /a @/b 3xx > *", "3 /c /d 3xx > *"});
        row("vercel.json",
            "{\"$schema\": \"@/s\", \"rewrites\": [{\"source\": \"/r\"}],\n\"redirects\": [\n"
            "{\"source\": \"/a\", \"destination\": \"/b\"},\n{\"source\": \"/c\", \"destination\": \"@/d\", "
            "\"permanent\": false},\n"
            "{\"source\": \"/:id\", \"destination\": \"/e\"}, {\"source\": \"/f\", \"destination\": \"/g\", "
            "\"has\": [{}]}]}",
            {"3 /a /b 308 > *", "4 /c @/d 307 > *"},
            "Skipped 2 rules with wildcards, patterns or conditions. Skipped 1 URL outside");
        row("sources without a scheme", "x.test/a,@/b\nx.test/c,@/d", {"1 x.test/a @/b", "2 x.test/c @/d"});
        row("paths after a status", "301\t/a\t@/b\n301\t/c\t@/d", {"1 /a 301 @/b", "2 /c 301 @/d"});
        row("whole domains", "old.test,@/a\nolder.test,@/b", {"1 old.test @/a", "2 older.test @/b"});
        row("hosts on one line", "www.a.test, www.b.test\n@/c, @/d",
            {"1 www.a.test, www.b.test", "2 @/c", "2 @/d"});
        row("names beside links", "Node.js\t@/a\nreport.pdf\t@/b", {"1 @/a Node.js", "2 @/b report.pdf"});
        row("a HAR file's methods",
            R"({"log": {"entries": [{"request": {"method": "POST", "url": "@/a"}}, {"request": {"url": "@/b"}}]}})",
            {"1 @/b"}, "Skipped 1 request with a method other than GET: POST.");
        row("a pasted log", logLine("GET /a") + logLine("GET /b") + logLine("HEAD /b", 301),
            {"2 /b 2", "1 /a 1"});
    }

    void rulesAreRead()
    {
        const QFETCH(QString, text);
        const QFETCH(QStringList, rows);
        const QFETCH(QString, notice);
        for (const char *lineEnd : {"\n", "\r\n"}) {
            const auto list = readSample(QString(text).replace('\n', lineEnd));
            QCOMPARE(rowsOf(list), rows);
            VERIFY_CONTAINS(noticesIn(list), notice);
        }
    }

    void aCommentAboveTheRulesIsNoHeader()
    {
        QCOMPARE(rowsOf(readSample("# Exported\n/a,@/b\n/c,@/d", {.fileName = "map.csv"})),
                 QStringList({"2 /a @/b", "3 /c @/d"}));
        QCOMPARE(rowsOf(readSample("# Exported\nx.test/a\t@/b\nx.test/c\t@/d")),
                 QStringList({"2 x.test/a @/b", "3 x.test/c @/d"}));
        VERIFY_CONTAINS(
            rowsOf(readSample("// Exported\n{\"redirects\": []}", {.fileName = "vercel.json"})).first(),
            "This JSON is broken");
    }

    void aRuleDescribesTheFirstRedirect()
    {
        StubServer server(2);
        server.script("/a", {redirect(301, "/b")});
        server.script("/b", {redirect(302, "/new")});
        server.script("/c", {redirect(301, "/b")});
        server.script("/d", {redirect(301, "/gone")});
        server.script("/gone", {response(404)});
        // The site first sends everything to its other name.
        server.script("/e", {redirect(308, server.url("/e", 1).toUtf8()), redirect(301, "/b")});
        const FetchPool pool(4);
        const auto run = startRun(listOf({"/a /b", "/b /new 302", "/c /new", "/b /new", "/d /gone", "/e /b"},
                                         {.baseUrl = server.url()}),
                                  pool);
        QVERIFY(waitForResults(*run));
        QCOMPARE(verdictsAndCauses(run->rows()),
                 QStringList(
                     {"ok", "ok", "mismatch expect-url", "mismatch expect-status", "broken status", "ok"}));
        VERIFY_CONTAINS(columnOf(run->rows(), "message")[2], "but was redirected to " + server.url("/b"));
        VERIFY_CONTAINS(columnOf(run->rows(), "message")[3], "Expected status 301 but got 302.");
    }

    void logsAreCountedTogether()
    {
        const QTemporaryDir folder;
        const QByteArray today = logLine("GET /b?id=1").repeated(2000) + logLine("GET /a?utm_source=x") +
                                 "junk\n" + logLine("POST /c") + logLine("GET /d", 404) +
                                 logLine("GET //other.test/");
        const QByteArray earlier =
            logLine("GET /a", 304).repeated(3000) + logLine("GET /\\xC3\\xA9").chopped(1);
        const QStringList names{writeFile(folder.filePath("access.log"), today),
                                writeFile(folder.filePath("access.log.1.gz"), packed(earlier))};
        const auto list = readSources({.names = names, .baseUrl = "https://x.test"});
        QCOMPARE(rowsOf(list), QStringList({"2001 @/a 3001", "1 @/b?id=1 2000", "3001 @/%C3%A9 1"}));
        QCOMPARE(list->sources[list->rows[2].source], names[1]);
        VERIFY_CONTAINS(noticesIn(list), "Skipped 3 requests");
        VERIFY_CONTAINS(noticesIn(list), "Skipped 1 line in another format");
        QVERIFY(!isEditableFile(names[1]));

        writeFile(names[1], packed(earlier).chopped(30));
        VERIFY_CONTAINS(rowsOf(readSources({.names = names, .baseUrl = "https://x.test"})).first(),
                        "cut short");
    }

    void pathsNeedABaseUrl()
    {
        const QTemporaryDir folder;
        for (const QByteArray &content :
             {logLine("GET /a"), QByteArray("/a,https://x.test/b,301\n"), QByteArray("/a /b;\n")})
            VERIFY_CONTAINS(
                rowsOf(readSources({.names = {writeFile(folder.filePath("f"), content)}})).first(),
                "--base-url");
    }

    void aFolderGivesTheLinksOfAllItsFiles()
    {
        const QTemporaryDir folder;
        const QDir root(folder.path());
        QVERIFY(root.mkpath("sub/deep") && root.mkpath(".git"));
        // On Windows these would be shortcuts, which are ordinary files.
        if (!isWindows) {
            QVERIFY(QFile::link(folder.path(), folder.filePath("sub/loop")) &&
                    QFile::link("sub", folder.filePath("alias")));
            QVERIFY(QFile::link("..", folder.filePath("up")) && QFile::link(".git", folder.filePath("git")));
        }
        const Parts files{
            {"z.pdf", pdfOf({"", pdfLink("https://x.test/pdf")})},
            {"cut.pdf", "%PDF-1.4"},
            {"sub/deep/b.md", "[up](../c.html)"},
            {"LICENSE.txt", "Terms, and\nmore terms.\nhttps://x.test/licence\nCaf\xe9"},
            {"list.txt", "listed.test\n"},
            {".env", "HOOK=https://x.test/secret"},
            {"main.py", "import os.path\nURL = 'https://x.test/code'\n"},
            {"empty.md", ""},
            {"logo.png", "\x89PNG\r\n\x1a\n"},
            {"old.csv", "index,url,request_url,message\n1,https://x.test/no,https://x.test/no,\n"},
            {".git/config", "https://x.test/no"}};
        for (const auto &[name, content] : files.asKeyValueRange())
            writeFile(folder.filePath(name), content);

        const auto list = readSources({.names = {folder.path()}, .baseUrl = "https://x.test/docs"});
        QCOMPARE(rowsOf(list),
                 QStringList({"3 @/licence", "1 listed.test", "2 @/code", "1 @/docs/sub/c.html", "2 @/pdf"}));
        QCOMPARE(list->sources[list->rows[3].source], folder.filePath("sub/deep/b.md"));
        QVERIFY(list->showsSources);
        for (const char *notice : {"Read 6 files, and found links in 5.", "Skipped 1 file that is neither",
                                   "Skipped 1 hidden file.", "cut.pdf: Not read. This PDF is damaged",
                                   "old.csv: Not read, since it has results"})
            VERIFY_CONTAINS(noticesIn(list), notice);
        VERIFY_CONTAINS(noticesIn(readSources({.names = {folder.path()}})), "Skipped 1 relative link");
    }
};

BATCHFETCH_TEST(ServerFilesTest)
#include "tst_server_files.moc"
