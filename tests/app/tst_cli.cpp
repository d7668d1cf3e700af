#include "checks.h"
#include "command.h"
#include "files.h"
#include "stub_server.h"
#include "this_system.h"

#include <QTemporaryDir>

using namespace batchfetch::test;

class CliTest : public TestCase {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void exitCodeFollowsTheWorstVerdict()
    {
        StubServer server;
        const QString unsure = server.script("/403", {response(403)});
        QCOMPARE(runCommand({server.url()}).code, 0);
        QCOMPARE(runCommand({server.url(), unsure}).code, 3);
        const Exited broken = runCommand({"--columns", "index,verdict", unsure, "-", server.url()}, "oops");
        QCOMPARE(broken.code, 1);
        QCOMPARE(broken.out, "index,verdict\n1,unsure\n2,broken\n3,ok\n");
        VERIFY_CONTAINS(broken.err, "1 ok, 1 broken, 1 unsure");
        QCOMPARE(runCommand({"-q", unsure}).err, "");
    }

    void aLowDescriptorLimitFailsNoRow()
    {
        SKIP_ON_WINDOWS("Windows has no limit on open files.");
        const StubServer server(40);
        QStringList arguments{"--columns",     "verdict",
                              "--save-bodies", m_folder.filePath("few"),
                              "--save",        m_folder.filePath("few.batchfetch")};
        for (int host = 0; host < 40; ++host)
            arguments += server.urls("/", 4, host);
        QProcess process;
        startAfter(process, "ulimit -n 64", arguments);
        const Exited done = waitForExit(process);
        QCOMPARE(done.out, "verdict\n" + QString("ok\n").repeated(160));
        VERIFY_CONTAINS(done.err, "limit on open files leaves room for");
    }

    void stagingIsFetchedUnderTheRealName()
    {
        StubServer server;
        server.script("/", {response(429, {}, "Server: staging\r\n")});
        const Exited done = runCommand({"http://a.test/", "http://b.test/", "--connect-to",
                                        QString("::127.0.0.1:%1").arg(server.port()), "--quick", "--columns",
                                        "final_url,cause,address,header:Server"});
        QCOMPARE(done.out,
                 "final_url,cause,address,header:Server\nhttp://a.test/,rate-limited,127.0.0.1,staging\n"
                 "http://b.test/,rate-limited,127.0.0.1,staging\n");
    }

    void anUnusedStagingHostIsNamedOnceAsItWasTyped()
    {
        const StubServer server;
        const Exited done = runCommand({server.url(), "--staging", "typo.test=127.0.0.1:8"});
        VERIFY_CONTAINS(done.err, "No row used the mapping “typo.test=127.0.0.1:8”.");
        QCOMPARE(done.err.count("No row used"), 1);
    }

    void resumingIncludesRowsThatWereWaiting()
    {
        StubServer server;
        const QString busy = server.script("/", {response(429, {}, "Retry-After: 14\r\n")});
        for (const QStringList &flags : {QStringList(), QStringList{"--no-patient", "--retries", "1"}}) {
            const Exited done = runCommand(QStringList{busy, "--batch-timeout", "2", "--fail-on", "broken",
                                                       "--save", m_folder.filePath("waiting.batchfetch")} +
                                           flags);
            VERIFY_CONTAINS(done.err, " --redo unsure");
            QCOMPARE(done.code, 3);
        }
    }

    void aUsageErrorChangesNoFile()
    {
        StubServer server;
        const QString kept = writeFile(m_folder.filePath("kept.csv"), server.url().toUtf8());
        const QList<QStringList> refused{{"-j", "0", server.url()},
                                         {"--nonsense"},
                                         {"--resolve", "a.test:127.0.0.1", server.url()},
                                         {"--format", "xml", server.url()},
                                         {"--columns", "nope", server.url()},
                                         {"--save-bodies", kept + "/x", server.url()},
                                         {"-u", "a:b", server.url(), "http://localhost:1/"},
                                         {m_folder.filePath("missing.txt")},
                                         {m_folder.path() + "/./kept.csv"},
                                         {"-"}};
        for (const QStringList &arguments : refused) {
            const Exited done = runCommand(QStringList{"-o", kept} + arguments);
            QVERIFY2(done.code == 2 && done.err.count('\n') == 1, qPrintable(arguments.join(' ') + done.err));
        }
        QCOMPARE(runCommand({"-o", kept + "/out.csv", server.url()}).code, 2);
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
        QCOMPARE(runCommand({map, "--base-url", server.url(), "--expect-url-column", "new", "--columns",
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
        const Exited done =
            runCommand({"--dry-run", writeFile(m_folder.filePath("old.txt"),
                                               server.url("/a").toUtf8() + "\nhtp://x.test")});
        QCOMPARE(done.code, 1);
        VERIFY_CONTAINS(done.out, "index,url,request_url,message\n1," + server.url("/a,") +
                                      server.url("/a,\n2,htp://x.test,,"));

        QCOMPARE(server.connectionsMade(), 0);
    }

    void theTableIsAlignedAndEscapesControlCharacters()
    {
        const Exited done = runCommand({"--format", "table", "--columns", "index,url,verdict"},
                                       "a long, bad line\nx\x7f\u009b");
        QCOMPARE(done.out, "#  URL               Verdict\n1  a long, bad line  broken\n2  x\ufffd\ufffd      "
                           "         broken\n");
    }

    void theDebugLogHasEachStepAndNoSecret()
    {
        StubServer proxy;
        proxy.handle("http://", [](const Request &request) {
            return request.target.contains("/next")
                       ? response(404, "secret")
                       : redirect(302, "/next?secret", "Set-Cookie: a=secret\r\n");
        });
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_LOGGING_RULES", "batchfetch.*=true");
        environment.insert("QT_FORCE_STDERR_LOGGING", "1");
        process.setProcessEnvironment(environment);
        const QStringList arguments{"-q",
                                    "-u",
                                    "me:secret",
                                    "-H",
                                    "X-Key: secret",
                                    "--proxy",
                                    proxy.url().replace("//", "//me:secret@"),
                                    "http://me:secret@localhost:1/secret?token=secret"};
        process.start(BATCHFETCH_CLI, arguments);
        const QString trace = waitForExit(process).err;
        for (const char *step : {" fetches 1 of 1 rows", "batchfetch.http: row 1 status 302",
                                 "batchfetch.http: row 1 status 404", "batchfetch.pool: row 1 ends as"})
            VERIFY_CONTAINS(trace, step);
        QVERIFY2(!trace.contains("secret") && !trace.contains(QByteArray("me:secret").toBase64()),
                 qPrintable(trace));
        QCOMPARE(runCommand(arguments).err, "");
    }
};

BATCHFETCH_TEST(CliTest)
#include "tst_cli.moc"
