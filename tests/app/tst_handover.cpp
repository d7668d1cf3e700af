#include "checks.h"
#include "command.h"
#include "files.h"
#include "lists/list_reader.h"
#include "stub_server.h"
#include "workbooks.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class HandoverTest : public TestCase {
    Q_OBJECT

    StubServer m_server;
    QTemporaryDir m_folder;

    QString listFile(const QString &name, QString text)
    {
        return writeFile(m_folder.filePath(name), text.replace("@@", m_server.url()).toUtf8());
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_server.script("/old", {redirect(301, "/new")});
        m_server.handle("/gone", [](const Request &) { return response(404); });
    }

    void theReportIsOnePageOfText()
    {
        const QString list = listFile(
            "links.csv",
            "url,<b>owner\n@@fine,Ann\n@@gone#\"><i>,<img src=x>%1\n@@gone2,\n@@old,\njavascript:alert(1),");
        const Exited done =
            runCommand({list, "--format", "html", "--no-skip-non-web", "--expect-cert-days", "7"});
        QCOMPARE(done.code, 1);
        for (const char *part : {"<h1>links.csv</h1>", "3 of 5 links need attention", "2 pages are missing",
                                 "links.csv, row 3", "&lt;b&gt;owner:</i> &lt;img src=x&gt;%1",
                                 "1 link has a permanent redirect", "7 more days", "<svg"})
            VERIFY_CONTAINS(done.out, part);
        VERIFY_CONTAINS(done.out, QRegularExpression(R"(\d+ \w+ 2\d\d\d, \d\d:\d\d)"));
        for (const QString &absent :
             QStringList{"/fine", "/old", "<img", "<script", "Export updated list", m_folder.path()})
            QVERIFY2(!done.out.contains(absent), qPrintable(absent));
        QStringList links;
        for (const QRegularExpressionMatch &match :
             QRegularExpression("href=\"([^#][^\"]*)").globalMatch(done.out))
            links.append(match.captured(1));
        QCOMPARE(links, QStringList({m_server.url("/gone#%22%3E%3Ci%3E"), m_server.url("/gone2")}));
    }

    void theReportClaimsOnlyWhatItCovers()
    {
        const QString list = listFile("few.csv", "url,n\n@@fine,1\n@@gone,2");
        const QString report = runCommand({list, "--format", "html", "--only", "ok", "--head"}).out;
        VERIFY_CONTAINS(report, "This covers 1 of the 2 rows");
        VERIFY_CONTAINS(report, "no page was read");
        QVERIFY(!report.contains("No problem was found") && !report.contains("were read"));
    }

    void aRedirectMapThatIsNotCheckedAsOneGetsANotice()
    {
        const QString map = listFile("map.csv", "old,new\n@@old,@@new");
        VERIFY_CONTAINS(runCommand({map}).err, "give --expect-url-column “new”");
        QVERIFY(!runCommand({map, "--expect-url-column", "new"}).err.contains("looks like"));
    }

    void theReportSaysWhatHasChanged()
    {
        const QStringList arguments{m_server.script("/a", {response(404), response(200)}),
                                    m_server.script("/b", {response(200), response(410)}),
                                    "--save",
                                    m_folder.filePath("runs"),
                                    "-o",
                                    m_folder.filePath("report.html")};
        runCommand(arguments);
        QVERIFY(!readFile(arguments.last()).contains("What has changed"));
        runCommand(arguments + QStringList{"--only", "broke,fixed"});
        for (const char *part : {"Compared with the check of ", "1 link has a new problem",
                                 "1 link was fixed", "was ok, now broken"})
            VERIFY_CONTAINS(readFile(arguments.last()), part);
    }

    void theReportListsDoubtfulRedirectsAndNoPassword()
    {
        m_server.handle("/shop/", [](const Request &) { return redirect(301, "/offers"); });
        const QString report =
            runCommand({m_server.url("/shop/kettle"), m_server.url("/shop/mixer"), m_server.url("/shop/pan"),
                        "--format", "html", "--skip", "x://me:hush@h/"})
                .out;
        VERIFY_CONTAINS(report, "3 links are redirected to the same page");
        VERIFY_CONTAINS(report, "/shop/mixer</a>");
        QVERIFY(!report.contains("hush"));
    }

    void aHugeGroupIsCutWithANotice()
    {
        const Exited done = runCommand({"--format", "html"}, QString("htp://typo\n").repeated(1002));
        QCOMPARE(done.out.count("htp://typo</td>"), 1000);
        VERIFY_CONTAINS(done.out, "And 2 more rows");
        VERIFY_CONTAINS(done.err, "only counts the other 2");
    }

    void theWorkbookHasATitleLinksAndANotice()
    {
        const QString path = m_folder.filePath("results.xlsx");
        const QString list = listFile("long.csv", "url,text\n@@gone?a=%20#b," + QString(40'000, 'x') +
                                                      "\n@@" + QString(2100, 'y') + ',');
        VERIFY_CONTAINS(runCommand({list, "-o", path, "--columns", "url,text"}).err, "1 cell was cut");
        const QByteArray book = readFile(path);
        const QString summary = decodeList(book, {}, "Summary")->text;
        QVERIFY2(summary.startsWith("Link check: long.csv\n"), qPrintable(summary));
        VERIFY_CONTAINS(summary, "1 cell was cut");
        QCOMPARE(partOf(book, "xl/worksheets/sheet1.xml").count("<hyperlink "), 1);
        QCOMPARE(decodeList(book)->text.section('\n', 1, 1).section('\t', 0, 0),
                 m_server.url("/gone?a=%20#b"));
        for (const char *sheet : {"xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"})
            VERIFY_CONTAINS(partOf(book, sheet), "fitToPage=\"1\"");
    }

    void junitNamesAreUnique()
    {
        const QString url = m_server.url("/gone");
        const QString xml = runCommand({"--format", "junit", url, url, url}).out;
        for (const char *suffix : {"", " (2)", " (3)"})
            QCOMPARE(xml.count(" name=\"" + url + suffix + '"'), 1);
    }

    void onlyRowsThatDoNotPassHaveAnArchiveUrl()
    {
        const QString url = m_server.url("/gone");
        QCOMPARE(runCommand({"--columns", "index,archive_url"}, QString(url).replace("//", "//me:hush@") +
                                                                    "#a\n" + m_server.url() + "\nhtp://typo")
                     .out,
                 "index,archive_url\n1,https://web.archive.org/web/" + url + "\n2,\n3,\n");
    }

    void theListComesBackWhateverIsPrinted()
    {
        const QString list = listFile("in.csv", "seen on;Link\r\n@@old;@@old\r\n;@@gone\r\n");
        const QString out = m_folder.filePath("out.csv");
        const Exited done =
            runCommand({list, "--url-column", "2", "--only", "broken", "--update-list", out, "--annotate"});
        QCOMPARE(done.code, 1);
        VERIFY_CONTAINS(done.err, "with 1 URL replaced");
        QCOMPARE(QString(readFile(out)).replace(m_server.url(), "/").section("The page", 0, 0),
                 "seen on;Link;Link check;Link note\r\n/old;/new;replaced;/old\r\n;/gone;broken;");
        runCommand({"--update-list", out}, m_server.url("/old"));
        QCOMPARE(QString(readFile(out)), m_server.url("/new\n"));
    }

    void aBadUpdateIsRefusedBeforeAnyRequest()
    {
        const QString list = listFile("keep.csv", "old,new\n@@never,@@new\n");
        const QString out = m_folder.filePath("never.csv");
        for (const auto &[flags, why] : QList<std::pair<QStringList, QString>>{
                 {{"--update-list", m_folder.filePath("./keep.csv")}, "is also an input"},
                 {{"--update-list", out, "-o", out}, "cannot both go"},
                 {{"--update-list", out, "--save", out}, "would overwrite the run file"},
                 {{"--update-list", m_folder.filePath("no/folder.csv")}, "Cannot write"},
                 {{"--update-list", out, "--expect-url-column", "new"}, "redirect map"},
                 {{"--annotate"}, "needs --update-list"}}) {
            const Exited done = runCommand(QStringList{list} + flags);
            QCOMPARE(done.code, 2);
            VERIFY_CONTAINS(done.err, why);
        }
        QVERIFY(m_server.requests("/never").isEmpty() && !QFile::exists(out));
    }
};

BATCHFETCH_TEST(HandoverTest)
#include "tst_handover.moc"
