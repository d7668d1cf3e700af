// Not part of the consumer project. `check` runs it, and names the folder that it built that project in.

#include "checks.h"
#include "files.h"
#include "stub_server.h"

#include <QProcess>
#include <QTemporaryDir>

using namespace batchfetch::test;

class ConsumerTest : public QObject {
    Q_OBJECT

    StubServer m_server;
    const QString m_found = m_server.url();
    const QString m_missing = m_server.script("/missing", {response(404)});

    QStringList linesFrom(const QString &program)
    {
        QProcess process;
        process.start(qEnvironmentVariable("CONSUMER_FOLDER") + '/' + program, {m_found, m_missing});
        const bool succeeded = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit &&
                               process.exitCode() == 0;
        return succeeded ? QString(process.readAll()).trimmed().split('\n') : QStringList();
    }

private Q_SLOTS:
    void fetchAllPrintsEachStatus()
    {
        QCOMPARE(linesFrom("consumer"), QStringList({"200 " + m_found, "404 " + m_missing}));
    }

    void aListIsCheckedSavedComparedAndExported()
    {
        const QTemporaryDir folder;
        const QString soft404 = m_server.script(
            "/soft", {response(200, "<title>Page not found</title>", "Content-Type: text/html\r\n")});
        const QString breaking = m_server.script("/breaks", {response(200), response(404)});
        const QStringList arguments{
            writeFile(folder.filePath("links.csv"),
                      QStringList{"url,owner", soft404 + ",Ann", breaking + ",Bo"}.join('\n').toUtf8()),
            folder.filePath("links.batchfetch"), folder.filePath("report.csv")};
        const QString program = qEnvironmentVariable("CONSUMER_FOLDER") + "/run_list";
        QCOMPARE(QProcess::execute(program, arguments), 0);
        QCOMPARE(QProcess::execute(program, arguments), 1);
        const QList<QByteArray> rows = readFile(arguments.last()).trimmed().split('\n');
        QCOMPARE(rows.size(), 3);
        VERIFY_CONTAINS(rows[1], ",unsure,response,200,");
        VERIFY_CONTAINS(rows[2], ",broke,ok,200," + breaking + ",Bo");
    }

    void twoThreadsShareAPool()
    {
        QStringList lines = linesFrom("shared_pool");
        lines.sort();
        QCOMPARE(lines, QStringList(2, "broken " + m_missing) + QStringList(2, "ok " + m_found));
    }
};

QTEST_GUILESS_MAIN(ConsumerTest)
#include "tst_consumer.moc"
