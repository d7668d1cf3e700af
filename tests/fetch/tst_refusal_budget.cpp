#include "checks.h"
#include "fetch/retrier.h"
#include "fetch/retry_policy.h"
#include "results.h"

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

/// How long a patient batch waits for rows that are refused, on a simulated clock.
class RefusalBudgetTest : public TestCase {
    Q_OBJECT

    using Time = Scheduler::Time;
    struct Simulated {
        Time took{0};
        int refusedRows = 0;
    };

    /// Simulates requests to one host, one at a time, that each take 100 ms.
    static Simulated simulate(int rows, const QByteArray &retryAfter,
                              const std::function<bool(int, Time)> &refuses, int retries = 0,
                              int distinctUrls = 1000)
    {
        FetchOptions options;
        options.patient = true;
        options.retries = retries;
        Scheduler scheduler(HostIndex(QStringList(rows, "https://x.test/")), {});
        Pacer pacer(scheduler);
        Retrier retrier(options, scheduler, pacer);
        std::vector<int> attempts(rows);
        Simulated run;
        Time &now = run.took;
        while (!scheduler.isDone() && now < 1h) {
            scheduler.advanceTo(now);
            if (!scheduler.canStart()) {
                now = scheduler.nextWake().value_or(1h);
            } else if (retrier.abandonNext(HostIndex::none)) {
                ++run.refusedRows;
            } else if (pacer.admit(scheduler.peek(HostIndex::none), now)) {
                const int row = scheduler.start(HostIndex::none);
                retrier.noteStart(row);
                pacer.noteStart(row, now);
                InspectedResult result{answered(refuses(row, now) ? 429 : 200)};
                result.index = row;
                result.finalUrl += QString::number(row % distinctUrls);
                result.attempts = ++attempts[row];
                result.startedAt = std::exchange(now, now + 100ms);
                result.headers = {{"retry-after", retryAfter}};
                scheduler.finish(row, true);
                run.refusedRows += !retrier.retry(result, now) && result.status == 429 ? 1 : 0;
            }
        }
        return run;
    }

private Q_SLOTS:
    void aRowThatIsAlwaysRefusedCostsAtMost20Seconds()
    {
        for (const char *retryAfter : {"", "1", "5", "14", "30", "60"}) {
            for (const auto &[rows, refused] :
                 {std::pair(1, 0), {2, 0}, {2, 1}, {40, 0}, {40, 20}, {40, 39}}) {
                const Simulated run =
                    simulate(rows, retryAfter, [refused = refused](int row, Time) { return row == refused; });
                QCOMPARE(run.refusedRows, 1);
                QVERIFY2(run.took - rows * 100ms <= 20s,
                         qPrintable(QString("%1 ms for row %2 of %3, asked “%4”")
                                        .arg(run.took.count())
                                        .arg(refused)
                                        .arg(rows)
                                        .arg(retryAfter)));
            }
        }
    }

    void aLimitByTheMinuteIsStillWaitedOut()
    {
        for (const char *retryAfter : {"", "60"}) {
            std::map<qint64, int> perMinute;
            QCOMPARE(simulate(50, retryAfter, [&](int, Time now) { return ++perMinute[now / 1min] > 30; })
                         .refusedRows,
                     0);
        }
    }

    void retriesThatWereAskedForOutlastPatience()
    {
        const auto refuses = [](int row, Time now) { return row == 0 && now < 30s; };
        QCOMPARE(simulate(2, "30", refuses, 1).refusedRows, 0);
    }

    void aUrlThatIsListedTwiceIsWaitedForOnce()
    {
        const auto refuses = [](int row, Time) { return row % 2 == 1; };
        for (const char *retryAfter : {"", "5", "60"}) {
            const Simulated run = simulate(4, retryAfter, refuses, 0, 2);
            QCOMPARE(run.refusedRows, 2);
            QVERIFY2(run.took <= 20s, retryAfter);
        }
    }

    void aRetryAfterThatIsSentTwiceCounts()
    {
        const QDateTime now = QDateTime::fromString("2026-01-01T00:00:00Z", Qt::ISODate);
        FetchResult result = answered(429);
        result.headers = {{"retry-after", "5, 7"}};
        QCOMPARE(retryAfter(result, now), 7000ms);
        result.headers = {{"retry-after", "Thu, 01 Jan 2026 00:00:09 GMT, Thu, 01 Jan 2026 00:00:09 GMT"}};
        QCOMPARE(retryAfter(result, now), 9000ms);
    }
};

BATCHFETCH_TEST(RefusalBudgetTest)
#include "tst_refusal_budget.moc"
