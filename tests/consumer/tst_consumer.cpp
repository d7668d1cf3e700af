// Not part of the consumer project. `check` runs it, and names the folder that it built that project in.

#include "checks.h"
#include "stub_server.h"

#include <QProcess>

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

    void twoThreadsShareAPool()
    {
        QStringList lines = linesFrom("shared_pool");
        lines.sort();
        QCOMPARE(lines, QStringList(2, "broken " + m_missing) + QStringList(2, "ok " + m_found));
    }
};

QTEST_GUILESS_MAIN(ConsumerTest)
#include "tst_consumer.moc"
