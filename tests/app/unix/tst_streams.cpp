#include "../command.h"
#include "checks.h"
#include "files.h"
#include "stub_server.h"

#include <QTemporaryDir>

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace batchfetch::test;

class StreamsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void rowsStreamAndASignalKeepsThem_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("SIGINT") << SIGINT;
        QTest::newRow("SIGTERM") << SIGTERM;
        QTest::newRow("SIGHUP") << SIGHUP;
    }
    void rowsStreamAndASignalKeepsThem()
    {
        QFETCH(int, number);
        StubServer server;
        const QTemporaryDir bodies;
        QProcess process;
        // The tests themselves may be under nohup.
        process.setChildProcessModifier([] { std::signal(SIGHUP, SIG_DFL); });
        process.start(BATCHFETCH_CLI,
                      {"-j", "1", "--columns", "outcome", "--save-bodies", bodies.path(), server.url("/a"),
                       server.script("/b", {{response(200, "whole").bytes.chopped(1)}}), server.url()});
        QTRY_COMPARE(process.peek(100), "outcome\r\nresponse\r\n");
        QTRY_COMPARE(filesIn(bodies.path()), QStringList({"1-a", "2-b~part"}));
        kill(pid_t(process.processId()), number);
        QCOMPARE(waitForExit(process).out, "outcome\nresponse\ncancelled\ncancelled\n");
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(filesIn(bodies.path()), QStringList{"1-a"});
    }

    void underNohupAHangupChangesNothing()
    {
        StubServer server;
        QProcess process;
        startAfter(process, "trap '' HUP", {"--columns", "outcome", server.url("/hold")});
        QTRY_COMPARE(server.active(), 1);
        kill(pid_t(process.processId()), SIGHUP);
        server.release();
        QCOMPARE(waitForExit(process).out, "outcome\nresponse\n");
        QCOMPARE(process.exitStatus(), QProcess::NormalExit);
    }

    void aBodyThatDoesNotFitIsAnError()
    {
        StubServer server;
        const QTemporaryDir bodies;
        QProcess process;
        startAfter(process, "ulimit -f 8",
                   {"--save-bodies", bodies.path(),
                    server.script("/big", {response(200, QByteArray(100'000, 'x'))})});
        const Exited done = waitForExit(process);
        QCOMPARE(done.code, 2);
        VERIFY_CONTAINS(done.out, "The body could not be saved");
        QCOMPARE(filesIn(bodies.path()), QStringList());
    }

    void outputThatFitsOnlyInPartSaysWhy()
    {
        const QTemporaryDir folder;
        QProcess process;
        startAfter(process, "ulimit -f 1", {"-o", folder.filePath("out.csv")});
        process.write(QByteArray("htp://a\n").repeated(20));
        const Exited done = waitForExit(process);
        QCOMPARE(done.code, 2);
        VERIFY_CONTAINS(done.err, "out.csv: File too large.");
    }

    void aFullDiskIsNamed()
    {
        if (!QFile::exists("/dev/full"))
            QSKIP("This system has no /dev/full.");
        const Exited done = runCommand({"-o", "/dev/full"}, "htp://a");
        QCOMPARE(done.code, 2);
        VERIFY_CONTAINS(done.err, "the disk is full");
    }

    void aClosedStreamIsAnError()
    {
        for (const QString closing : {"exec <&-", "exec >&-"}) {
            QProcess process;
            startAfter(process, closing, {});
            process.write("htp://a");
            const Exited done = waitForExit(process);
            QCOMPARE(done.code, 2);
            VERIFY_CONTAINS(done.err, "Bad file descriptor");
        }
    }

    void pipesThatDoNotBlockAreWaitedFor()
    {
        QProcess process;
        process.setChildProcessModifier([] {
            for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO})
                fcntl(descriptor, F_SETFL, O_NONBLOCK);
        });
        process.start(BATCHFETCH_CLI, QStringList());
        // The data is much larger than a pipe's buffer, so that each pipe is empty or full at some point.
        process.write(QByteArray("htp://a.test/a/long/enough/path\n").repeated(20'000));
        const Exited done = waitForExit(process);
        QVERIFY2(done.code == 1, qPrintable(done.err));
        QCOMPARE(done.out.count(",invalid-url,"), 20'000);
    }
};

BATCHFETCH_TEST(StreamsTest)
#include "tst_streams.moc"
