#include "checks.h"
#include "files.h"
#include "stub_server.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace batchfetch::test;

namespace {

struct Run {
    int code = -1;
    QString out;
    QString err;
};

Run finish(QProcess &process)
{
    process.closeWriteChannel();
    process.waitForFinished();
    return {process.exitCode(), QString::fromUtf8(process.readAllStandardOutput()).remove('\r'),
            QString::fromUtf8(process.readAllStandardError())};
}

Run run(const QStringList &arguments, const QString &input = {})
{
    QProcess process;
    process.start(BATCHFETCH_CLI, arguments);
    process.write(input.toUtf8());
    return finish(process);
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void exitCodeFollowsTheWorstVerdict()
    {
        StubServer server;
        const QString unsure = server.script("/403", {response(403)});
        QCOMPARE(run({server.url()}).code, 0);
        QCOMPARE(run({server.url(), unsure}).code, 3);
        const Run broken = run({"--columns", "index,verdict", unsure, "-", server.url()}, "oops");
        QCOMPARE(broken.code, 1);
        QCOMPARE(broken.out, "index,verdict\n1,unsure\n2,broken\n3,ok\n");
        VERIFY_CONTAINS(broken.err, "1 ok, 1 broken, 1 unsure");
        QCOMPARE(run({"-q", unsure}).err, "");
    }

    void aRefusalTouchesNothing()
    {
        StubServer server;
        const QString kept = writeFile(m_folder.filePath("kept.csv"), server.url().toUtf8());
        const QList<QStringList> refused{{"-j", "0", server.url()},
                                         {"--nonsense"},
                                         {"--format", "xml", server.url()},
                                         {"--columns", "nope", server.url()},
                                         {"--save-bodies", kept + "/x", server.url()},
                                         {"-u", "a:b", server.url(), "http://localhost:1/"},
                                         {m_folder.filePath("missing.txt")},
                                         {m_folder.path()},
                                         {m_folder.path() + "/./kept.csv"},
                                         {"-"}};
        for (const QStringList &arguments : refused) {
            const Run done = run(QStringList{"-o", kept} + arguments);
            QVERIFY2(done.code == 2 && done.err.count('\n') == 1, qPrintable(arguments.join(' ') + done.err));
        }
        QCOMPARE(run({"-o", kept + "/out.csv", server.url()}).code, 2);
        QCOMPARE(readFile(kept), server.url());
        QCOMPARE(server.connectionsMade(), 0);
    }

    void aRedirectMapComesBackWithItsColumns()
    {
        StubServer server;
        server.script("/a", {redirect(301, "/new")});
        const QString map =
            writeFile(m_folder.filePath("map.csv"), "old;new;status\n/a;/new;301\n/b;/new;=1\n");
        const QString output = m_folder.filePath("out.jsonl");
        QCOMPARE(run({map, "--base-url", server.url(), "--expect-url-column", "new", "--columns",
                      "url,verdict,columns", "-o", output})
                     .code,
                 1);
        QCOMPARE(readFile(output).replace('"', '\''),
                 "{'url':'/a','verdict':'ok','columns':{'new':'/new','input_status':'301'}}\n"
                 "{'url':'/b','verdict':'mismatch','columns':{'new':'/new','input_status':'=1'}}\n");
    }

    void aDryRunSendsNothing()
    {
        StubServer server;
        const Run done = run({"--dry-run", writeFile(m_folder.filePath("old.txt"),
                                                     server.url("/a").toUtf8() + "\nx.test/th\xe9")});
        QCOMPARE(done.code, 1);
        VERIFY_CONTAINS(done.out, "index,url,request_url,message\n1," + server.url("/a,") +
                                      server.url("/a,\n2,x.test/th\ufffd,,"));
        VERIFY_CONTAINS(done.err, "--encoding");
        QCOMPARE(server.connectionsMade(), 0);
    }

    void theTableIsAlignedAndInert()
    {
        const Run done =
            run({"--format", "table", "--columns", "index,url,verdict"}, "a long, bad line\nx\x7f\u009b");
        QCOMPARE(done.out, "#  URL               Verdict\n1  a long, bad line  broken\n2  x\ufffd\ufffd      "
                           "         broken\n");
    }

#ifdef Q_OS_UNIX
    void rowsStreamAndASignalKeepsThem()
    {
        StubServer server;
        QProcess process;
        process.start(BATCHFETCH_CLI,
                      {"-j", "1", "--columns", "outcome", server.url(), server.url("/hold"), server.url()});
        QTRY_COMPARE(process.peek(100), "outcome\r\nresponse\r\n");
        process.terminate();
        QCOMPARE(finish(process).out, "outcome\nresponse\ncancelled\ncancelled\n");
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
    }

    void aFullDiskIsAnError()
    {
        StubServer server;
        const QString url = server.script("/big", {response(200, QByteArray(100'000, 'x'))});
        QProcess process;
        process.start("sh", {"-c", R"(ulimit -f 8; exec "$@")", "sh", BATCHFETCH_CLI, "--save-bodies",
                             m_folder.filePath("bodies"), url});
        const Run done = finish(process);
        QCOMPARE(done.code, 2);
        VERIFY_CONTAINS(done.out, "The body could not be saved");
        QVERIFY(QDir(m_folder.filePath("bodies")).isEmpty());
    }
#endif
};

QTEST_GUILESS_MAIN(CliTest)
#include "tst_cli.moc"
