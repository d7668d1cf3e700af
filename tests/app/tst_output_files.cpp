#include "checks.h"
#include "command.h"
#include "files.h"
#include "stub_server.h"
#include "this_system.h"

#include <QTemporaryDir>

using namespace batchfetch::test;

class OutputFilesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void anOldFileStaysUntilTheNewOneIsComplete()
    {
        for (const QString name : {"a.csv", "a.xml", "a.xlsx"}) {
            const StubServer server;
            const QTemporaryDir folder;
            const QString out = writeFile(folder.filePath(name), "yesterday");
            QProcess child;
            child.start(BATCHFETCH_CLI, {"-o", out, server.url(), server.url("/hold")});
            QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), 2, 60'000);
            VERIFY_CONTAINS(runCommand({"-o", out, server.url()}).err, "another run is writing it");
            child.kill();
            QVERIFY(child.waitForFinished());
            QCOMPARE(readFile(out), "yesterday");

            QCOMPARE(runCommand({"-o", out, server.url()}).code, 0);
            QVERIFY(readFile(out).size() > 100);
            QCOMPARE(filesIn(folder.path()), QStringList{name});
        }
    }

    void aLinkAndPermissionsSurvive()
    {
        SKIP_ON_WINDOWS("Only an administrator may make a symbolic link.");
        const StubServer server;
        const QTemporaryDir folder;
        const QString real = writeFile(folder.filePath("real.csv"), "yesterday");
        const QString link = folder.filePath("link.csv");
        QVERIFY(QFile::link(real, link) &&
                QFile::setPermissions(real, QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup));
        const QFile::Permissions permissions = QFile::permissions(real);
        QCOMPARE(runCommand({"-o", link, "--columns", "status", server.url()}).code, 0);
        QCOMPARE(readFile(real), "status\r\n200\r\n");
        QCOMPARE(QFile::permissions(real), permissions);
        QVERIFY(QFileInfo(link).isSymbolicLink());
    }

    void aRefusedRunFileAndARefusedOutputLeaveEachOtherAlone()
    {
        SKIP_ON_WINDOWS("Windows has no /dev/full.");
        const QTemporaryDir folder;
        const QString notARunFile = writeFile(folder.filePath("notes"), "text");
        QCOMPARE(runCommand({"--save", notARunFile, "-o", folder.filePath("out.csv"), "http://"}).code, 2);
        QCOMPARE(
            runCommand({"--save", folder.filePath("runs"), "-o", "/dev/full", "--format", "csv", "http://"})
                .code,
            2);
        QCOMPARE(filesIn(folder.path()), QStringList{"notes"});
    }

    void aFileBehindStandardOutputIsNotReplaced()
    {
        SKIP_ON_WINDOWS("Windows has no /dev/stdout.");
        const StubServer server;
        const QTemporaryDir folder;
        QFile log(writeFile(folder.filePath("log"), {}));
        QVERIFY(log.open(QIODevice::ReadOnly));
        QProcess child;
        child.setStandardOutputFile(log.fileName());
        child.start(BATCHFETCH_CLI, {"-o", "/dev/stdout", "--columns", "status", server.url()});
        QVERIFY(child.waitForFinished(120'000));
        QCOMPARE(log.readAll(), "status\r\n200\r\n");
    }

    void theNameChoosesTheFormat()
    {
        const StubServer server;
        const QTemporaryDir folder;
        const auto written = [&](const QString &name, const QStringList &flags = {}) {
            const Exited done = runCommand(
                flags + QStringList{"-o", folder.filePath(name), "--columns", "index,status", server.url()});
            return done.code == 0 ? readFile(folder.filePath(name)) : QByteArray("refused");
        };
        QCOMPARE(written("a.TSV"), "index\tstatus\r\n1\t200\r\n");
        QCOMPARE(written("a.json"), R"({"index":1,"status":200})"
                                    "\n");
        VERIFY_CONTAINS(written("a.xml"), "<testsuite");
        QCOMPARE(written("a.xls"), "refused");
        QVERIFY(!QFileInfo::exists(folder.filePath("a.xls")));
        QCOMPARE(written("a.xls", {"--format", "csv"}), "index,status\r\n1,200\r\n");
    }
};

BATCHFETCH_TEST(OutputFilesTest)
#include "tst_output_files.moc"
