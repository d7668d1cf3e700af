#include "checks.h"
#include "command.h"
#include "pages.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace batchfetch;
using namespace batchfetch::test;

class ChecksTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void askingForAFactChangesNoVerdict()
    {
        StubServer server;
        const Exited done = runCommand(
            {"--columns", "verdict,page_title", server.script("/a", {html(pageOf("Not found"))}),
             server.script("/b", {refresh("0;url=/a")}), server.script("/c", {html(pageOf("=1+1"))})});
        QCOMPARE(done.out, "verdict,page_title\nok,Not found\nok,Moved\nok,'=1+1\n");
        QCOMPARE(server.requests().first().headers["accept"], "*/*");
    }

    void skippedRowsAndBadCellsHaveTheirExitStatus()
    {
        StubServer server;
        const QString list = "url,code\n" + server.url() + ",200\nmailto:a@x.test,\n";
        QCOMPARE(runCommand({"--thorough"}, list).code, 0);
        QCOMPARE(runCommand({"--thorough", "--dry-run"}, list).code, 0);
        QCOMPARE(runCommand({"--dry-run"}, list).code, 1);

        const QTemporaryDir folder;
        const QString file = folder.filePath("runs");
        const QStringList flags{"--thorough", "--expect-status-column", "code"};
        const QString bad = list + server.url() + ",soon\n";
        VERIFY_CONTAINS(runCommand(flags + QStringList{"--dry-run"}, bad).out,
                        "“soon”, which is not a status");
        QCOMPARE(runCommand(flags + QStringList{"--save", file}, bad).code, 3);
        QCOMPARE(runCommand({"--report", file, "--fail-on", "broken"}).code, 0);
        QCOMPARE(runCommand({"--again", file, "--columns", "verdict"}).out,
                 "verdict\nok\nskipped\nunchecked\n");
    }

    void junitIsWellFormedWhateverItHolds()
    {
        StubServer server;
        const QStringList urls{server.script("/a?b&c", {html(pageOf("]]&gt;&lt;b&gt;\x02"))}),
                               server.script("/b", {response(404)}), server.script("/c", {response(403)}),
                               "http://<\x01]]>\uFFFF"};
        const Exited done = runCommand({"--format", "junit", "--columns", "page_title"}, urls.join('\n'));
        QXmlStreamReader xml(done.out);
        QStringList seen;
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            const QXmlStreamAttributes attributes = xml.attributes();
            if (xml.name() == u"testsuite")
                seen.append(QString("%1 %2 %3")
                                .arg(attributes.value("tests"), attributes.value("failures"),
                                     attributes.value("skipped")));
            else if (seen.size() == 1)
                seen.append(attributes.value("name").toString());
            else if (seen.size() == 2)
                seen.append(xml.readElementText().left(18));
            else if (attributes.hasAttribute("message"))
                seen.append(xml.name().toString());
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(seen,
                 QStringList({"4 2 1", urls.first(), "page_title: ]]><b>", "failure", "skipped", "failure"}));
        QCOMPARE(done.code, 1);
        QCOMPARE(runCommand({"--format", "junit", "--dry-run", server.url()}).code, 2);
    }
};

BATCHFETCH_TEST(ChecksTest)
#include "tst_checks.moc"
