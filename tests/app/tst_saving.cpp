#include "checks.h"
#include "command.h"
#include "files.h"
#include "sql.h"
#include "stub_server.h"
#include "this_system.h"

#include <QRandomGenerator>
#include <QTemporaryDir>

using namespace batchfetch::test;

class SavingTest : public TestCase {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;
    QString m_file;

    QString listFile(const QStringList &lines)
    {
        return writeFile(m_folder->filePath("list.csv"), lines.join('\n').toUtf8());
    }
    /// Returns the rows of a report, without its header.
    static QString rowsOf(const QString &columns, const QStringList &arguments)
    {
        const Exited done = runCommand(arguments + QStringList{"--columns", columns});
        return done.out.isEmpty() ? done.err : done.out.section('\n', 1).trimmed().replace('\n', ' ');
    }

protected:
    void setUp() override { m_file = m_folder.emplace().filePath("it's.batchfetch"); }

private Q_SLOTS:
    void killedAtAnyMomentItResumesToTheSameRows_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 3; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void killedAtAnyMomentItResumesToTheSameRows()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        StubServer server;
        server.handle("/row", [](const Request &request) {
            const int number = request.target.sliced(4).toInt();
            return number % 7 == 0 ? redirect(301, "/new")
                                   : response(number % 5 == 0 ? 404 : 200, QByteArray(number, 'x'));
        });
        QStringList lines{"url,name"};
        for (int row = 0; row < 1500; ++row)
            lines.append((row % 100 == 99 ? "htp://typo" : server.url("/row" + QString::number(row))) + ",n" +
                         QString::number(row));
        // This row keeps every child process running, and keeps all later rows from being written.
        lines.insert(2, server.url("/hold") + ",held");
        const QString list = listFile(lines);

        QStringList arguments{"--save", m_file, "-j", "4", list};
        for (int kills = 0; kills < 6; ++kills) {
            const qsizetype held = server.requests("/hold").size();
            const qsizetype moment = server.requests().size() + random.bounded(600);
            QProcess child;
            child.setStandardOutputFile(QProcess::nullDevice());
            child.start(BATCHFETCH_CLI, std::exchange(arguments, {"--resume", m_file}));
            const auto isLeftOnlyWithTheHeld = [&] {
                return runSql(m_file, "SELECT count(*) FROM records") == QStringList{"1500"};
            };
            QVERIFY(QTest::qWaitFor(
                [&] {
                    return server.requests("/hold").size() > held &&
                           (server.requests().size() >= moment || (kills > 1 && isLeftOnlyWithTheHeld()));
                },
                60'000));
            child.kill();
            QVERIFY(child.waitForFinished());
            QCOMPARE(runCommand({"--report", m_file}).out.count('\n'), 1502);
        }
        server.release();
        const QString columns =
            "index,url,verdict,outcome,status,final_url,redirect_chain,bytes,message,name";
        QCOMPARE(rowsOf(columns, {"--resume", m_file}), rowsOf(columns, {list}));
        QCOMPARE(filesIn(m_folder->path()).join(' '), "it's.batchfetch list.csv");
        QCOMPARE(runSql(m_file, "PRAGMA integrity_check"), QStringList{"ok"});
    }

    void rowsAreSavedWhileTheReaderStalls()
    {
        StubServer server;
        QProcess child;
        QProcess reader;
        child.setStandardOutputProcess(&reader); // which is never started
        child.start(
            BATCHFETCH_CLI,
            {"--save", m_file, listFile(server.urls('/' + QString(300, 'x'), 500) << server.url("/hold"))});
        QTRY_COMPARE_WITH_TIMEOUT(server.requests().size(), 501, 60'000);
        QTRY_COMPARE(rowsOf("ok", {"--runs", m_file}), "500");
        child.kill();
        QVERIFY(child.waitForFinished());
        QCOMPARE(runSql(m_file, "SELECT ended, delivered FROM runs", 2), QStringList{"0,0"});
    }

    void aRedoThatIsStoppedKeepsItsResult()
    {
        StubServer server;
        Reply held = response(200);
        held.held = true;
        runCommand({"--save", m_file, server.script("/", {response(404), held})});
        const Exited stopped = runCommand({"--resume", m_file, "--redo", "broken", "--batch-timeout", "0.1",
                                           "--fail-on", "mismatch", "--columns", "status"});
        QCOMPARE(std::pair(stopped.code, stopped.out), std::pair(3, QString("status\n404\n")));
        VERIFY_CONTAINS(stopped.err, " --redo broken ");
    }

    void aNightlyCheckFailsOnceForEachFault()
    {
        StubServer server;
        const QStringList urls{server.script("/a", {response(200), response(200), response(500)}),
                               server.script("/b", {response(404)}), server.script("/c", {response(403)})};
        const QStringList nightly{"--fail-on", "broke",        "--keep-runs", "2",
                                  "--only",    "Broke, fixed", "--columns",   "index"};
        QCOMPARE(runCommand(QStringList{"--save", m_file} + urls + nightly).code, 1);
        const Exited quiet = runCommand(QStringList{"--again", m_file} + nightly);
        QCOMPARE(std::pair(quiet.code, quiet.out), std::pair(0, QString("index\n")));
        const Exited loud = runCommand(QStringList{"--again", m_file} + nightly);
        QCOMPARE(std::pair(loud.code, loud.out), std::pair(1, QString("index\n1\n")));
        VERIFY_CONTAINS(loud.err, "Compared with run 2: 1 broke, 2 same.");

        QCOMPARE(rowsOf("run,rows,ok,broken,unsure", {"--runs", m_file}), "2,3,1,1,1 3,3,0,2,1");
        QCOMPARE(rowsOf("change", {"--report", m_file, "--run", "2"}), "same same same");
        QCOMPARE(rowsOf("change", {"--report", m_file, "--run", "2", "--compare", m_file}),
                 "fixed same same");
        VERIFY_CONTAINS(runCommand({"--report", m_file, "--run", "1"}).err, "which has runs 2 to 3");
        QCOMPARE(server.requests().size(), 9);
    }

    void aRunKeepsItsSettingsAndAFlagWins()
    {
        StubServer server;
        StubServer other;
        server.script("/b", {response(503), response(410)});
        const QString list = listFile({"old,code,other", "/a,200,404", "/b,,410"});
        runCommand({"--save", m_file, list, "--base-url", server.url(), "--expect-status-column", "code",
                    "--user-agent", "Mine", "--timeout", "50"});
        QCOMPARE(rowsOf("verdict", {"--resume", m_file}), "ok unsure");
        QCOMPARE(rowsOf("index", {"--resume", m_file, "--redo", "unsure", "--dry-run"}), "2");
        const Exited redone = runCommand({"--resume", m_file, "--redo", "unsure", "--timeout", "40"});
        VERIFY_CONTAINS(redone.err,
                        "its settings: --patient, --user-agent Mine, --inspect, --skip-non-web, --base-url " +
                            server.url() + ", --expect-status-column code.");
        QCOMPARE(rowsOf("status,change", {"--report", m_file}), "200,new 410,broke");
        QCOMPARE(server.requests().size(), 3);
        QCOMPARE(server.requests().last().headers["user-agent"], "Mine");

        QCOMPARE(rowsOf("verdict", {"--again", m_file, "--expect-status-column", "3"}), "mismatch ok");
        QCOMPARE(rowsOf("status", {"--again", m_file, "--base-url", other.url()}), "200 200");
        QCOMPARE(other.requests().size(), 2);
    }

    void anExplicitBaselineIsStored()
    {
        StubServer server;
        const QString old =
            writeFile(m_folder->filePath("old.csv"), "url,verdict\n" + server.url().toUtf8() + ",broken");
        QCOMPARE(rowsOf("change", {"--compare", old, server.url()}), "fixed");
        QCOMPARE(rowsOf("change", {"--save", m_file, server.url()}), "new");
        QCOMPARE(rowsOf("change", {"--resume", m_file, "--compare", old}), "fixed");
        QCOMPARE(rowsOf("change", {"--report", m_file}), "fixed");
    }

    void aUsageErrorAddsNoRun()
    {
        StubServer server;
        const QString url = server.url();
        runCommand({"--save", m_file, url, "-u", "me:secret"});
        const QByteArray before = readFile(m_file);
        const QString missing = m_folder->filePath("missing.batchfetch");
        const QList<QStringList> refused{{"--again", m_file},
                                         {"--again", m_file, "-u", "a:b", url},
                                         {"--again", m_file, "-u", "a:b", "--url-column", "1"},
                                         {"--save", m_file, "--resume", m_file},
                                         {"--save", m_file, url, "--columns", "+nope"},
                                         {"--save", m_file, url, "--keep-runs", "0"},
                                         {"--save", m_file, url, "--redo", "ok"},
                                         {"--save", m_file, url, "--only", "borke"},
                                         {"--save", m_file, url, "--compare", missing},
                                         {"--save", m_file, url, "-o", missing + "/out.csv"},
                                         {"--save", missing, url, "-o", missing},
                                         {"--save", missing + "/a", url},
                                         {"--save", missing, url, "-o", missing + "-wal"},
                                         {"-o", m_file + "-wal", url},
                                         {"--resume", m_file, "-u", "a:b", "--compare", m_file},
                                         {"--resume", m_file, "-u", "a:b", "--base-url", url},
                                         {"--save", "", url},
                                         {"--resume", missing},
                                         {"--resume", m_file, "--redo", "broke"},
                                         {"--runs", m_file, "--only", "ok"},
                                         {"--keep-runs", "1", url},
                                         {"-o", m_file, url},
                                         {m_file}};
        for (const QStringList &arguments : refused) {
            const Exited done = runCommand(arguments);
            QVERIFY2(done.code == 2 && done.err.count('\n') == 1, qPrintable(arguments.join(' ') + done.err));
        }
        QCOMPARE(runCommand({"--save", missing, "--dry-run", url}).code, 0);
        QCOMPARE(readFile(m_file), before);
        QCOMPARE(filesIn(m_folder->path()).size(), 1);
        QCOMPARE(server.requests().size(), 1);
    }

    void aStoppedRunSaysHowToResume()
    {
        StubServer server;
        runCommand({"--save", m_file, server.url()});
        const QString output = m_folder->filePath("my results.csv");
        QProcess child;
        startStoppable(child, BATCHFETCH_CLI,
                       {"--save", m_file, "--keep-runs", "1", "-j", "1", "--columns", "outcome", "-o", output,
                        server.url(), server.url("/hold")});
        QTRY_COMPARE(server.requests("/hold").size(), 1);
        askToStop(child);
        QString advice = waitForExit(child).err.section("To resume:\n", 1);
        QCOMPARE(rowsOf("run,ok,unchecked", {"--runs", m_file}), "1,1,0 2,1,1");

        VERIFY_CONTAINS(advice, isWindows ? "it''s.batchfetch'" : "it'\\''s.batchfetch'");
        SKIP_ON_WINDOWS("The rest runs the advice in sh.");

        server.release();
        child.start("sh", {"-c", advice.replace("batchfetch-cli", "\"$0\""), BATCHFETCH_CLI});
        QCOMPARE(waitForExit(child).code, 0);
        QCOMPARE(readFile(output), "outcome\r\nresponse\r\nresponse\r\n");
        QCOMPARE(rowsOf("run,ok,unchecked", {"--runs", m_file}), "2,2,0");
        QCOMPARE(server.requests().size(), 4);
    }

    void aFullDiskLosesNothingThatWasSaved()
    {
        NEEDS_FILE_SIZE_LIMIT;
        StubServer server;
        server.handle("/big", [](const Request &) {
            return response(200, {}, "X-Big: " + QByteArray(20'000, 'x') + "\r\n");
        });
        QProcess child;
        Reply gate = response(200);
        gate.held = true;
        const QStringList urls = server.urls("/small", 5) << server.script("/gate", {gate})
                                                          << server.urls("/big", 100) << server.url("/hold");
        startAfter(child, "ulimit -f 1000",
                   {"--save", m_file, "-j", "1", "--columns", "index", listFile(urls)});
        QTRY_COMPARE(rowsOf("ok", {"--runs", m_file}), "5");
        server.release("/gate");
        const Exited stopped = waitForExit(child);
        QCOMPARE(stopped.code, 2);
        VERIFY_CONTAINS(stopped.err, "the disk is full");
        QCOMPARE(stopped.out.count('\n'), 108);

        server.release();
        QCOMPARE(runCommand({"--resume", m_file}).code, 0);
        QCOMPARE(server.requests("/small").size(), 5);
    }

    void aRunThatIsNotSavedNeedsNoDisk_data()
    {
        QTest::addColumn<int>("blocks");
        QTest::newRow("no room") << 0;
        QTest::newRow("room for some rows") << 1000;
    }
    void aRunThatIsNotSavedNeedsNoDisk()
    {
        NEEDS_FILE_SIZE_LIMIT;
        QFETCH(int, blocks);
        StubServer server;
        QProcess child;
        // These rows finish at once, but cannot be written until the first row times out.
        startAfter(child, "ulimit -f " + QString::number(blocks),
                   {"--columns", "verdict", "--timeout", "1",
                    listFile(QStringList{server.url("/hold")} + QStringList(20'000, "htp://a"))});
        const Exited done = waitForExit(child);
        QVERIFY2(done.out.count("broken") == 20'000, qPrintable(done.err));
    }
};

BATCHFETCH_TEST(SavingTest)
#include "tst_saving.moc"
