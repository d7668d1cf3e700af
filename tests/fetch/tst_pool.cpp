#include "checks.h"
#include "stub_server.h"
#include "this_system.h"

#include <batchfetch/batch_fetcher.h>

#include <QDir>
#include <QRandomGenerator>
#include <QSignalSpy>
#include <QUrl>

#include <thread>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

/// Counts the threads of pools and lanes in /proc.
int fetchThreads()
{
    int count = 0;
    for (const QFileInfo &task : QDir("/proc/self/task").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        QFile name(task.filePath() + "/comm");
        const QByteArray text = name.open(QIODevice::ReadOnly) ? name.readAll() : QByteArray();
        count += text.startsWith("BatchFetch pool") || text.startsWith("QNetworkAccess") ? 1 : 0;
    }
    return count;
}

/// Runs batches one after another, and cancels half of them at a random row. Returns how many went wrong.
int runBatches(const FetchPool &pool, const QStringList &urls, quint32 seed)
{
    QRandomGenerator random(seed);
    int faults = 0;
    for (int round = 0; round < 5; ++round) {
        QEventLoop loop;
        BatchFetcher fetcher(pool);
        const QSignalSpy finished(&fetcher, &BatchFetcher::finished);
        const qsizetype cancelAt = random.bounded(urls.size() * 2);
        bool wasCancelled = false;
        QList<int> reported(urls.size());
        QObject::connect(&fetcher, &BatchFetcher::resultReady, &loop, [&](const FetchResult &result) {
            ++reported[result.index];
            const bool isOwnResponse =
                ending(result) == "response 200" && result.body == QUrl(urls[result.index]).path().toUtf8();
            if (!isOwnResponse && !(wasCancelled && result.outcome == Outcome::Cancelled))
                ++faults;
            if (result.index == cancelAt) {
                wasCancelled = true;
                fetcher.cancel();
            }
        });
        QObject::connect(&fetcher, &BatchFetcher::finished, &loop, &QEventLoop::quit);
        if (fetcher.start(urls, withConcurrency(random.bounded(1, 6))))
            return -1;
        loop.exec();
        QCoreApplication::processEvents();
        faults += finished.size() == 1 && reported.count(1) == urls.size() ? 0 : 1;
    }
    return faults;
}

} // namespace

class PoolTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void anInterruptionEndsFetchAll()
    {
        StubServer server;
        BatchResult batch;
        bool stillInterrupted = false;
        const std::unique_ptr<QThread> caller(QThread::create([&] {
            batch = fetchAll(QStringList{server.url()} + server.urls("/hold", 3), withConcurrency(2));
            stillInterrupted = QThread::currentThread()->isInterruptionRequested();
        }));
        caller->start();
        QTRY_COMPARE(server.requests("/hold").size(), 2);
        caller->requestInterruption();
        QVERIFY(caller->wait());
        QVERIFY(stillInterrupted);
        QCOMPARE(endings(batch.results),
                 QStringList({"response 200", "cancelled", "cancelled", "cancelled"}));
        QTRY_COMPARE(server.connectionsOpen(), 0);
    }

    void fetchAllLeavesNoThread()
    {
        if (isWindows || !QFile::exists("/proc/self/task"))
            QSKIP("This system does not list a process's threads in /proc.");
        StubServer server;
        std::jthread caller(
            [&](const std::stop_token &stop) { std::ignore = fetchAll(server.urls("/hold", 2), {}, stop); });
        QTRY_COMPARE(server.active(), 2);
        QTRY_COMPARE(fetchThreads(), 3);
        caller.request_stop();
        caller.join();
        QTRY_COMPARE(fetchThreads(), 0);
    }

    void aStopTokenEndsFetchAllInAPlainThread()
    {
        StubServer server;
        BatchResult batch;
        std::jthread caller(
            [&](const std::stop_token &stop) { batch = fetchAll({server.url("/hold")}, {}, stop); });
        QTRY_COMPARE(server.active(), 1);
        caller.request_stop();
        caller.join();
        QCOMPARE(endings(batch.results), QStringList{"cancelled"});
    }

    void aStopBeforehandSendsNothing()
    {
        StubServer server;
        std::stop_source source;
        source.request_stop();
        QCOMPARE(fetchAll({server.url()}, {}, source.get_token()).results.at(0).attempts, 0);
        QCOMPARE(server.connectionsMade(), 0);
    }

    void aLargeBatchCannotStarveASmallOne_data()
    {
        QTest::addColumn<int>("capacity");
        QTest::newRow("one lane") << 1;
        QTest::newRow("four lanes") << 4;
    }
    void aLargeBatchCannotStarveASmallOne()
    {
        QFETCH(int, capacity);
        StubServer server;
        const FetchPool pool(capacity);
        BatchFetcher large(pool);
        BatchFetcher small(pool);
        QStringList urls;
        for (int i = 0; i < 100; ++i)
            urls.append(server.url(QString("/hold/%1/").arg(i)));
        QVERIFY(!large.start(urls));
        QTRY_COMPARE(server.active(), capacity);
        QVERIFY(!small.start(server.urls("/small", 3)));
        for (const QByteArray target : {"/hold/0/", "/hold/1/", "/hold/2/"})
            server.release(target);
        QTRY_VERIFY(!small.isRunning());
        QCOMPARE(endings(small.results()), QStringList(3, "response 200"));
        QVERIFY(large.isRunning());
        QCOMPARE(server.peak(), capacity);
    }

    void eachBatchKeepsItsOwnLimitAndDeadline()
    {
        StubServer server;
        auto pool = std::make_unique<FetchPool>(8);
        BatchFetcher patient(*pool);
        BatchFetcher hasty(*pool);
        pool.reset();
        FetchOptions options = withConcurrency(3);
        options.batchTimeout = 200ms;
        QVERIFY(!patient.start(server.urls("/hold", 5), withConcurrency(2)));
        QVERIFY(!hasty.start(server.urls("/hold", 5), options));
        QTRY_VERIFY(!hasty.isRunning());
        QCOMPARE(endings(hasty.results()), QStringList(5, "batch-timeout"));
        QTRY_COMPARE(server.active(), 2);
        server.release();
        QTRY_COMPARE(endings(patient.results()), QStringList(5, "response 200"));
    }

    void eightThreadsShareAPool()
    {
        constexpr int capacity = 4;
        StubServer server;
        const FetchPool pool(capacity);
        BatchFetcher large(pool);
        QVERIFY(!large.start(server.urls("/hold", 100), withConcurrency(2)));
        QTRY_COMPARE(server.active(), 2);

        std::atomic<int> faults = 0;
        std::vector<std::unique_ptr<QThread>> threads;
        for (quint32 seed = 1; seed <= 8; ++seed) {
            const QStringList urls = server.urls(QString("/%1/").arg(seed), seed == 1 ? 3 : 20);
            threads
                .emplace_back(QThread::create([&, urls, seed] { faults += runBatches(pool, urls, seed); }))
                ->start();
        }
        for (const auto &thread : threads)
            QVERIFY(thread->wait());
        QCOMPARE(faults.load(), 0);
        QVERIFY(large.isRunning());

        // With every reply held, what the server counts is exactly what the pool has in flight.
        BatchFetcher greedy(pool);
        Progress last;
        connect(&greedy, &BatchFetcher::progressChanged, this,
                [&](const Progress &progress) { last = progress; });
        QVERIFY(!greedy.start(server.urls("/hold", 20)));
        QTRY_COMPARE(last.wait, Progress::Wait::PoolFull);
        QCOMPARE(last.active, 2);
        QTRY_COMPARE(server.active(), capacity);
        QVERIFY(server.peak() <= capacity);
    }

    void idleConnectionsAreBounded()
    {
        StubServer server(60);
        QStringList urls;
        for (int host = 0; host < 60; ++host)
            urls.append(server.url("/", host));
        const FetchPool pool(1);
        QCOMPARE(endings(fetchAll(pool, urls).results), QStringList(60, "response 200"));
        QTRY_VERIFY(server.connectionsOpen() <= 17);
    }
};

BATCHFETCH_TEST(PoolTest)
#include "tst_pool.moc"
