#include "checks.h"
#include "command.h"
#include "files.h"
#include "pages.h"
#include "sql.h"
#include "this_system.h"

#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

/// Checks that a broken link is reported exactly once.
class NightlyTest : public TestCase {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_file;

    [[nodiscard]] QStringList nightly(const QStringList &urls) const
    {
        return urls + QStringList{"--save",      m_file, "--no-patient", "--fail-on", "broke",
                                  "--keep-runs", "1",    "--columns",    "change"};
    }

    void setUp() override { m_file = m_folder.emplace().filePath("runs.batchfetch"); }

private Q_SLOTS:
    void whatCountsAsBroke_data()
    {
        QTest::addColumn<QList<int>>("statuses");
        QTest::addColumn<QString>("changes");
        QTest::newRow("dies softly") << QList{200, 503, 503, 404, 200} << "new broke same broke fixed";
        QTest::newRow("fails, unsure, fails") << QList{404, 403, 503, 404} << "broke changed changed changed";
        QTest::newRow("behind a rate limit")
            << QList{200, 429, 429, 503, 403} << "new changed same broke changed";
        QTest::newRow("never passed") << QList{403, 503} << "new changed";
    }
    void whatCountsAsBroke()
    {
        QFETCH(QList<int>, statuses);
        StubServer server;
        QStringList changes;
        for (const int status : std::as_const(statuses)) {
            const Exited night = runCommand(nightly({server.script("/", {response(status)})}));
            changes.append(night.out.section('\n', 1, 1));
            QCOMPARE(night.code, changes.last() == "broke" ? 1 : 0);
            QCOMPARE(runSql(m_file, "SELECT change FROM results"), QStringList{changes.last()});
        }
        QTEST(changes.join(' '), "changes");
    }

    void aBreakIsReportedUntilItHasBeenDelivered()
    {
        StubServer server;
        const QStringList flags = nightly({server.url("/a"), server.url("/b")});
        QCOMPARE(runCommand(flags).code, 0);
        server.script("/a", {response(404)});
        server.script("/b", {{.bytes = response(200).bytes, .held = true}});
        for (const bool isKilled : {true, false}) {
            const int run = runSql(m_file, "SELECT max(run) FROM runs").first().toInt() + 1;
            QProcess child;
            startStoppable(child, BATCHFETCH_CLI, flags);
            QTRY_COMPARE_WITH_TIMEOUT(
                runCommand({"--report", m_file, "--run", QString::number(run), "--columns", "status"}).out,
                "status\n404\n\"\"\n", 60'000);
            isKilled ? child.kill() : askToStop(child);
            QVERIFY(child.waitForFinished());
        }
        server.release();
        if (!isWindows && QFileInfo::exists("/dev/full"))
            QCOMPARE(runCommand(flags + QStringList{"--format", "junit", "-o", "/dev/full"}).code, 2);
        QCOMPARE(runCommand(flags).out, "change\nbroke\nsame\n");
        QCOMPARE(runCommand(flags).out, "change\nsame\nsame\n");
    }

    void aRunWithoutAnyResponseDoesNotPass()
    {
        const QStringList flags = nightly({refusedUrl()});
        QCOMPARE(runCommand(flags).code, 1);
        QCOMPARE(runCommand(flags).code, 3);

        StubServer proxy;
        proxy.script("http://a.test/", {response(502)});
        QCOMPARE(runCommand(nightly({"http://a.test/", "--proxy", proxy.url("")})).code, 3);
    }

    void aRowThatFellBackToHttpIsFoundInAnExport()
    {
        const StubServer server;
        const QString out = m_folder->filePath("old.csv");
        const QStringList flags{"--connect-to", QString(":443:127.0.0.1:%1").arg(closedPort()),
                                "--connect-to", QString(":80:127.0.0.1:%1").arg(server.port())};
        QCOMPARE(runCommand(flags + QStringList{"-o", out}, "old.test/a").code, 0);
        QCOMPARE(runCommand(flags + QStringList{"--compare", out, "--columns", "change"}, "old.test/a").out,
                 "change\nsame\n");
    }

    void aReaderOfTheFileIsWaitedFor()
    {
        const StubServer server;
        QCOMPARE(runCommand(nightly({server.url()})).code, 0);
        QProcess child;
        Database reader({m_file, m_file}, Database::Access::Read);
        QVERIFY(!reader.transaction([&] {
            reader.execute("SELECT count(*) FROM results");
            child.start(BATCHFETCH_CLI, nightly({server.url()}));
            // The wait must outlast SQLite's busy timeout of 1.5 seconds, and there is no event to wait for.
            QVERIFY(!child.waitForFinished(2500));
        }));
        QCOMPARE(waitForExit(child).out, "change\nsame\n");
    }

    void aFileOfFormat1IsUpgradedOnlyByWriting()
    {
        const QByteArray original = readFile(BATCHFETCH_SOURCE_DIR "/tests/runs/format_1.batchfetch");
        writeFile(m_file, original);
        const auto contents = [&] {
            QString all = runSql(m_file, "SELECT * FROM results WHERE run <= 3 ORDER BY 1, 2", 35).join('\n');
            for (const char *run : {"2", "3"})
                all += runCommand({"--report", m_file, "--run", run, "--format", "jsonl"}).out;
            return all;
        };
        const QString before = contents();
        VERIFY_CONTAINS(before, R"("change":"broke")");
        QCOMPARE(readFile(m_file), original);

        const StubServer server;
        VERIFY_CONTAINS(runCommand({server.url(), "--save", m_file}).err, "Compared with run 3");
        QCOMPARE(runSql(m_file, "PRAGMA user_version"), QStringList{"2"});
        QCOMPARE(contents(), before);
    }
};

BATCHFETCH_TEST(NightlyTest)
#include "tst_nightly.moc"
