#include "checks.h"
#include "fetch/retry_policy.h"
#include "stub_server.h"

#include <batchfetch/batch_fetcher.h>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

namespace {

FetchOptions withRetries(int retries)
{
    FetchOptions options = withConcurrency(1);
    options.retries = retries;
    return options;
}

} // namespace

class RetriesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void onlyTransientFailuresAreRetried()
    {
        StubServer server;
        const auto results = fetchAll({server.script("/flaky", {response(503), response(200)}),
                                       server.script("/down", {response(500)}),
                                       server.script("/missing", {response(404)}), refusedUrl()},
                                      withRetries(1))
                                 .results;
        QCOMPARE(endings(results),
                 QStringList({"response 200", "response 500", "response 404", "connection"}));
        QList<int> attempts;
        for (const FetchResult &result : results)
            attempts.append(result.attempts);
        QCOMPARE(attempts, QList({2, 2, 1, 2}));
        QVERIFY(results[0].startedAt >= 500ms);
    }

    void backoffDoubles()
    {
        QCOMPARE(backoff(1, 0), 500ms);
        QCOMPARE(backoff(3, 0), 2000ms);
        QCOMPARE(backoff(3, 1), 2500ms);
    }

    void retryAfterIsRead_data()
    {
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<int>("ms");
        const auto row = [](const char *value, int ms) { QTest::newRow(value) << QByteArray(value) << ms; };
        row("7", 7000);
        row("Sun, 06 Nov 1994 08:49:37 GMT", 30'000);
        row("Sunday, 06-Nov-94 08:49:37 GMT", 30'000);
        row("Sun Nov  6 08:49:37 1994", 30'000);
        row("Sun, 06 Nov 1994 09:49:37 +0100", 30'000);
        row("Sun, 06 Nov 1994 08:00:00 GMT", 0);
        row("soon", -1);
        row("-5", -1);
    }
    void retryAfterIsRead()
    {
        QFETCH(QByteArray, value);
        FetchResult result;
        result.status = 429;
        result.headers = {{"retry-after", value}};
        const QDateTime now = QDateTime::fromString("1994-11-06T08:49:07Z", Qt::ISODate);
        QTEST(int(retryAfter(result, now).value_or(-1ms).count()), "ms");
    }

    void retryAfterPausesOnlyItsHost()
    {
        StubServer server(2);
        server.script("/limited", {response(429, {}, "Retry-After: 1\r\n"), response(200)});
        const auto results =
            fetchAll({server.url("/limited"), server.url("/same"), server.url("/other", 1)}, withRetries(1))
                .results;
        QCOMPARE(endings(results), QStringList(3, "response 200"));
        QVERIFY(results[0].startedAt >= 1s && results[1].startedAt >= 1s);
        QCOMPARE(server.requests().at(1).target, "/other");
    }

    void aLongRetryAfterEndsTheRow()
    {
        StubServer server;
        const FetchResult result =
            fetchOne(server.script("/", {response(429, {}, "Retry-After: 61\r\n")}), withRetries(3));
        QCOMPARE(result.attempts, 1);
        VERIFY_CONTAINS(result.message, "wait of 61 s");
    }

    void aRowStoppedWhileWaitingKeepsItsLastResult()
    {
        StubServer server;
        BatchFetcher fetcher;
        connect(&fetcher, &BatchFetcher::retryScheduled, &fetcher, &BatchFetcher::cancel);
        QVERIFY(!fetcher.start(
            {server.script("/", {response(429, {}, "Retry-After: 60\r\n")}), server.url("/next")},
            withRetries(1)));
        QTRY_COMPARE(endings(fetcher.results()), QStringList({"response 429", "cancelled"}));
    }

    void theDeadlineCutsAHostDelayShort()
    {
        StubServer server;
        FetchOptions options;
        options.hostDelay = 1h;
        options.batchTimeout = 1s;
        QCOMPARE(endings(fetchAll(server.urls("/", 2), options).results),
                 QStringList({"response 200", "batch-timeout"}));
    }
};

BATCHFETCH_TEST(RetriesTest)
#include "tst_retries.moc"
