#include "checks.h"
#include "fetch/http/failure.h"
#include "stub_server.h"

#include <batchfetch/batch_fetcher.h>

#include <QPointer>
#include <QSemaphore>
#include <QSignalSpy>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

class BatchFetcherTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void concurrencyIsExact_data()
    {
        QTest::addColumn<int>("urls");
        QTest::addColumn<int>("concurrency");
        QTest::newRow("3 at 2") << 3 << 2;
        QTest::newRow("16 on one host") << 40 << 16;
    }
    void concurrencyIsExact()
    {
        QFETCH(int, urls);
        QFETCH(int, concurrency);
        StubServer server;
        BatchFetcher fetcher;
        QVERIFY(!fetcher.start(server.urls("/hold", urls), withConcurrency(concurrency)));
        QTRY_COMPARE(server.active(), concurrency);
        server.release();
        QTRY_VERIFY(!fetcher.isRunning());
        QCOMPARE(endings(fetcher.results()), QStringList(urls, "response 200"));
        QCOMPARE(server.peak(), concurrency);
        QCOMPARE(server.connectionsMade(), concurrency);
    }

    void aPauseHoldsBackRowsAndAttempts()
    {
        StubServer server;
        const FetchPool pool(1);
        BatchFetcher fetcher(pool);
        const QSignalSpy results(&fetcher, &BatchFetcher::resultReady);
        QVERIFY(!fetcher.start(server.urls("/hold", 3), withConcurrency(1)));
        QTRY_COMPARE(server.active(), 1);
        fetcher.setPaused(true);
        server.release();
        // The one lane takes turns, so without the pause all three rows would be done before these.
        BatchFetcher other(pool);
        QVERIFY(!other.start(server.urls("/other", 5)));
        QTRY_VERIFY(!other.isRunning());
        QCOMPARE(server.requests("/hold").size(), 1);
        QCOMPARE(results.size(), 0);

        fetcher.setPaused(false);
        QTRY_VERIFY(!fetcher.isRunning());
        QCOMPARE(endings(fetcher.results()), QStringList(3, "response 200"));
    }

    void resultsKeepInputOrder()
    {
        StubServer server;
        BatchFetcher fetcher;
        QByteArrayList arrived;
        connect(&fetcher, &BatchFetcher::resultReady, this,
                [&](const FetchResult &r) { arrived.append(r.body); });
        QVERIFY(!fetcher.start({server.url("/holdA"), server.url("/holdB"), server.url("/holdC")}));
        for (const QByteArray target : {"/holdC", "/holdA", "/holdB"}) {
            server.release(target);
            QTRY_VERIFY(arrived.endsWith(target));
        }
        QTRY_VERIFY(!fetcher.isRunning());
        QByteArrayList bodies;
        for (const FetchResult &result : fetcher.results())
            bodies.append(result.body);
        QCOMPARE(bodies, QByteArrayList({"/holdA", "/holdB", "/holdC"}));
    }

    void everyInputGetsARow()
    {
        StubServer server;
        const QString missing = server.script("/missing", {response(404, "gone")});
        const auto results =
            fetchAll({server.url(), "nonsense", refusedUrl(), missing, server.url()}).results;
        QCOMPARE(endings(results),
                 QStringList({"response 200", "invalid-url", "connection", "response 404", "response 200"}));
        QCOMPARE(results[1].attempts, 0);
        VERIFY_CONTAINS(results[2].message, "nothing is listening on port");
        QCOMPARE(results[3].body, "gone");
        QCOMPARE(server.requests().size(), 3);
    }

    void deadlineKeepsFinishedRowsAndClosesConnections()
    {
        StubServer server;
        FetchOptions options = withConcurrency(2);
        options.batchTimeout = 1500ms;
        const FetchPool pool(2);
        const auto results =
            fetchAll(pool, QStringList{server.url()} + server.urls("/hold", 3), options).results;
        QCOMPARE(endings(results),
                 QStringList({"response 200", "batch-timeout", "batch-timeout", "batch-timeout"}));
        QCOMPARE(results[2].attempts, 1);
        QCOMPARE(results[3].attempts, 0);
        QTRY_COMPARE(server.connectionsOpen(), 0);
        QCOMPARE(server.requests().size(), 3);
    }

    void timeInTheQueueIsNotCharged()
    {
        StubServer server;
        FetchOptions options = withConcurrency(1);
        options.timeout = 100ms;
        const auto results = fetchAll(server.urls("/hold", 2), options).results;
        QCOMPARE(endings(results), QStringList(2, "timeout"));
        VERIFY_CONTAINS(results[0].message, "within 0.1 s");
        // The second row waits for a full timeout in the queue, and then still gets all of its own.
        QVERIFY(results[1].startedAt >= 99ms);
        QVERIFY(results[1].duration >= 99ms);
        VERIFY_CONTAINS(describeTimeout(100ms, {.url = {}, .connected = true}).message,
                        "did not answer within 0.1 s");
    }

    void aStalledBodyTimesOutWithItsStatus()
    {
        StubServer server;
        FetchOptions options;
        options.stallTimeout = 700ms;
        const FetchResult result =
            fetchOne(server.script("/", {{response(200, "whole").bytes.chopped(2)}}), options);
        QCOMPARE(ending(result), "timeout 200");
        QCOMPARE(result.bytes, 3);
        VERIFY_CONTAINS(result.message, "stalled for 0.7 s");
    }

    void aDrippingBodyEndsAtTheDeadline()
    {
        StubServer server;
        const auto dripping = [&](const QByteArray &target, qsizetype size) {
            const QByteArray body(size, 'x');
            return server.script(target, {{.bytes = response(200, body).bytes.chopped(size), .drip = body}});
        };
        QCOMPARE(fetchOne(dripping("/short", 5)).body, "xxxxx");

        FetchOptions options;
        options.timeout = 1500ms;
        options.stallTimeout = 1s;
        const FetchResult result = fetchOne(dripping("/endless", 100'000), options);
        QCOMPARE(ending(result), "timeout 200");
        VERIFY_CONTAINS(result.message, "not complete after 1.5 s");
        QVERIFY(result.bytes > 0);
        QTRY_COMPARE(server.connectionsOpen(), 0);
    }

    void aBusyCallerDelaysNoRequestAndNoDeadline()
    {
        StubServer server;
        QSemaphore lastWasAsked;
        server.handle("/last", [&](const Request &) {
            lastWasAsked.release();
            return response(200);
        });
        const FetchPool pool(1);
        FetchOptions options;
        options.timeout = 100ms;
        BatchFetcher stuck(pool);
        BatchFetcher healthy(pool);
        QVERIFY(!stuck.start({server.url("/hold")}, options));
        QVERIFY(!healthy.start({server.url("/first"), server.url("/last")}));
        // This thread handles no event until the only lane has timed out and served both other rows.
        QVERIFY(lastWasAsked.tryAcquire(1, 30'000));
        QTRY_COMPARE(endings(stuck.results()), QStringList{"timeout"});
        QTRY_COMPARE(endings(healthy.results()), QStringList(2, "response 200"));
    }

    void aStuckHostDelaysNoOtherHost()
    {
        StubServer server(2);
        BatchFetcher fetcher;
        QList<FetchResult> results;
        connect(&fetcher, &BatchFetcher::resultReady, this, [&](const FetchResult &r) { results.append(r); });
        QVERIFY(!fetcher.start(server.urls("/hold", 30) + server.urls("/hold/healthy", 30, 1),
                               withConcurrency(4)));
        QTRY_COMPARE(server.active(), 4);
        QCOMPARE(server.requests("/hold/healthy").size(), 2);

        // Each lane that the healthy host frees goes back to it, until it has no rows left.
        server.release("/hold/healthy");
        QTRY_COMPARE(endings(results), QStringList(30, "response 200"));
        for (const FetchResult &result : std::as_const(results))
            VERIFY_CONTAINS(result.body, "/hold/healthy");
        QTRY_COMPARE(server.active(), 4);
    }

    void thePerHostLimitIsKeptAndReported()
    {
        StubServer server(2);
        FetchOptions options;
        options.perHost = 3;
        BatchFetcher fetcher;
        Progress last;
        connect(&fetcher, &BatchFetcher::progressChanged, this,
                [&](const Progress &progress) { last = progress; });
        QVERIFY(!fetcher.start(server.urls("/hold", 9) + server.urls("/hold", 9, 1), options));
        QTRY_COMPARE(last.wait, Progress::Wait::PerHostLimit);
        QCOMPARE(last.active, 6);
        QTRY_COMPARE(server.active(), 6);
        server.release();
        QTRY_COMPARE(last.done, 18);
        QCOMPARE(server.peak(), 6);
    }

    void limitsAreCheckedFirst_data()
    {
        QTest::addColumn<int>("urls");
        QTest::addColumn<int>("concurrency");
        QTest::addColumn<QString>("message");
        QTest::newRow("no URLs") << 0 << 1 << "1 to 100 URLs, not 0";
        QTest::newRow("101 URLs") << 101 << 1 << "limits.maxUrls";
        QTest::newRow("concurrency 0") << 1 << 0 << "1 to 16, not 0";
        QTest::newRow("concurrency 17") << 1 << 17 << "limits.maxConcurrency";
    }
    void limitsAreCheckedFirst()
    {
        QFETCH(int, urls);
        QFETCH(int, concurrency);
        QFETCH(QString, message);
        StubServer server;
        BatchFetcher fetcher;
        const auto refusal = fetcher.start(server.urls("/", urls), withConcurrency(concurrency));
        QVERIFY(refusal);
        VERIFY_CONTAINS(refusal->message, message);
        QVERIFY(!fetcher.isRunning());
        QCOMPARE(ending(fetchOne(server.url())), "response 200");
        QCOMPARE(server.connectionsMade(), 1);
    }

    void otherRefusals()
    {
        StubServer server;
        BatchFetcher fetcher;
        FetchOptions options;
        options.timeout = 0ms;
        VERIFY_CONTAINS(fetcher.start({server.url()}, options)->message, "timeout (ms) must be 1 to");
        QCOMPARE(fetcher.start({server.url()}, {}, {1})->reason, Refusal::Reason::InvalidOption);
        QCOMPARE(fetchAll(FetchPool(0), {server.url()}).refusal->reason, Refusal::Reason::Concurrency);
        QVERIFY(!fetcher.start({server.url("/hold")}));
        QCOMPARE(fetcher.start({server.url()})->reason, Refusal::Reason::AlreadyRunning);
    }

    void someRowsKeepTheirIndex()
    {
        StubServer server;
        BatchFetcher fetcher;
        QVERIFY(!fetcher.start(server.urls("/", 5), {}, {1, 4}));
        QTRY_VERIFY(!fetcher.isRunning());
        QCOMPARE(fetcher.results().size(), 2);
        QCOMPARE(fetcher.results().at(1).index, 4);
        QCOMPARE(fetcher.results().at(1).body, "/4");
        QCOMPARE(server.requests().size(), 2);
    }

    void startNeverEmitsAndCanBeCalledAgainWhenFinished()
    {
        BatchFetcher fetcher;
        int finished = 0;
        connect(&fetcher, &BatchFetcher::finished, this, [&] {
            if (++finished == 1)
                QVERIFY(!fetcher.start({"second", "batch"}));
        });
        QVERIFY(!fetcher.start({"invalid"}));
        QCOMPARE(finished, 0);
        QTRY_COMPARE(finished, 2);
        QCOMPARE(fetcher.results().size(), 2);
    }

    void finishedComesLastThoughASlotRunsAnEventLoop()
    {
        StubServer server;
        BatchFetcher fetcher;
        QStringList log;
        Progress last;
        connect(&fetcher, &BatchFetcher::progressChanged, this,
                [&](const Progress &progress) { last = progress; });
        connect(&fetcher, &BatchFetcher::resultReady, this, [&](const FetchResult &result) {
            if (result.index > 0)
                return;
            server.release();
            // As a dialog would, until the batch has nothing left to do.
            QTRY_VERIFY(last.done == 2 && last.active == 0);
        });
        connect(&fetcher, &BatchFetcher::resultReady, this,
                [&](const FetchResult &result) { log.append(QString::number(result.index)); });
        connect(&fetcher, &BatchFetcher::finished, this, [&] { log.append("finished"); });
        QVERIFY(!fetcher.start({server.url(), server.url("/hold")}));
        QTRY_COMPARE(log, QStringList({"1", "0", "finished"}));
    }

    void stoppingIsSafeInEverySlot_data()
    {
        QTest::addColumn<QString>("signal");
        QTest::addColumn<bool>("destroy");
        for (const char *signal :
             {"attemptStarted", "retryScheduled", "resultReady", "progressChanged", "finished"}) {
            QTest::addRow("cancel in %s", signal) << signal << false;
            QTest::addRow("delete in %s", signal) << signal << true;
        }
    }
    void stoppingIsSafeInEverySlot()
    {
        QFETCH(QString, signal);
        QFETCH(bool, destroy);
        StubServer server(2);
        server.script("/busy", {response(503, {}, "Retry-After: 50\r\n")});
        FetchOptions options = withConcurrency(3);
        options.retries = 1;
        QObject owner;
        const QPointer fetcher = new BatchFetcher(&owner);
        const QSignalSpy results(fetcher, &BatchFetcher::resultReady);
        const QSignalSpy finished(fetcher, &BatchFetcher::finished);
        const auto stop = [&] { destroy ? delete fetcher : fetcher->cancel(); };
        const auto stopIn = [&](const char *name, auto member) {
            if (signal == name)
                connect(fetcher, member, this, stop);
        };
        stopIn("attemptStarted", &BatchFetcher::attemptStarted);
        stopIn("retryScheduled", &BatchFetcher::retryScheduled);
        stopIn("resultReady", &BatchFetcher::resultReady);
        stopIn("progressChanged", &BatchFetcher::progressChanged);
        stopIn("finished", &BatchFetcher::finished);

        QVERIFY(!fetcher->start(QStringList{server.url(), server.url("/busy", 1)} + server.urls("/hold", 6),
                                options));
        if (signal == "finished")
            fetcher->cancel();
        QTRY_VERIFY(destroy ? fetcher.isNull() : !fetcher->isRunning());
        QTRY_COMPARE(server.connectionsOpen(), 0);
        QCOMPARE(finished.size(), destroy && signal != "finished" ? 0 : 1);
        if (!destroy) {
            QCOMPARE(results.size(), 8);
            QCOMPARE(fetcher->results().constLast().outcome, Outcome::Cancelled);
        }
    }
};

BATCHFETCH_TEST(BatchFetcherTest)
#include "tst_batch_fetcher.moc"
