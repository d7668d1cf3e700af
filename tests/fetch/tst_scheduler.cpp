#include "checks.h"
#include "fetch/scheduler.h"

#include <QRandomGenerator>
#include <QTest>

using namespace batchfetch;
using namespace std::chrono_literals;

namespace {

constexpr int anyLane = HostIndex::none;

/// One row for each letter, which names its host.
Scheduler schedulerFor(const QString &hosts, Scheduler::Rules rules)
{
    QStringList urls;
    for (const QChar host : hosts)
        urls.append(QString("http://%1.test").arg(host));
    return {HostIndex(urls), rules};
}

QList<int> startAll(Scheduler &scheduler)
{
    QList<int> rows;
    while (scheduler.canStart())
        rows.append(scheduler.start(anyLane));
    return rows;
}

/// How long the batch takes if every request takes one round.
int roundsNeeded(Scheduler scheduler)
{
    int rounds = 0;
    for (; !scheduler.isDone(); ++rounds) {
        for (const int row : startAll(scheduler))
            scheduler.finish(row, true);
    }
    return rounds;
}

} // namespace

class SchedulerTest : public test::TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aSilentHostsSecondAttemptWaitsForFirstAttempts()
    {
        for (const bool answered : {false, true}) {
            Scheduler scheduler = schedulerFor("abcd", {.concurrency = 2});
            QCOMPARE(startAll(scheduler), QList({0, 1}));
            scheduler.finish(0, answered);
            scheduler.finish(1, true);
            scheduler.retryLast(0, {});
            scheduler.advanceTo({});
            const int hostOfLane = scheduler.hostOf(0);
            QCOMPARE(scheduler.peek(hostOfLane), answered ? 0 : 2);
            QCOMPARE(startAll(scheduler), answered ? QList({0, 2}) : QList({2, 3}));
        }
    }

    void aSilentHostsSecondAttemptsRunTogether()
    {
        for (const bool answered : {false, true}) {
            Scheduler scheduler = schedulerFor("aa", {.concurrency = 2});
            for (const int row : startAll(scheduler))
                scheduler.finish(row, answered);
            for (const int row : {0, 1}) {
                scheduler.retryLast(row, {});
                scheduler.advanceTo({});
            }
            QCOMPARE(startAll(scheduler).size(), answered ? 1 : 2);
        }
    }

    void theHostDelayCountsFromALateRequest()
    {
        Scheduler scheduler = schedulerFor("aa", {.concurrency = 4, .perHost = 4, .hostDelay = 1s});
        scheduler.finish(scheduler.start(anyLane), true);
        scheduler.advanceTo(1s);
        scheduler.startOutOfTurn(0, false);
        scheduler.advanceTo(5s);
        QVERIFY(!scheduler.canStart() && !scheduler.hasRoomAt(0));
        scheduler.noteLateRequest(0);
        QCOMPARE(scheduler.nextWake(), 6s);
        scheduler.advanceTo(6s);
        QCOMPARE(startAll(scheduler), QList{1});
    }

    void someRowsOfAnIndexAreNumberedAsIfReadAlone()
    {
        const QStringList urls{"a.test", "127.0.0.1", "?", "b.test", "127.0.0.1/2", "a.test/2"};
        const std::vector<bool> wanted{false, true, true, false, true, true};
        for (const HostIndex &some : {HostIndex(urls).among(wanted), HostIndex(urls, wanted)}) {
            QCOMPARE(some.hostOfRow, std::vector({-1, 0, -1, -1, 0, 1}));
            QCOMPARE(some.rowsOfHost, std::vector({2, 1}));
            QCOMPARE(some.names(), 1);
        }
    }

    void oneAtATimeKeepsInputOrder()
    {
        Scheduler scheduler = schedulerFor("aabaccba", {1});
        for (int expected = 0, laneHost = anyLane; expected < 8; ++expected) {
            QCOMPARE(scheduler.start(laneHost), expected);
            laneHost = scheduler.hostOf(expected);
            scheduler.finish(expected, true);
        }
        QVERIFY(scheduler.isDone());
    }

    void hostsTakeTurns()
    {
        Scheduler scheduler = schedulerFor("aaaabbc", {5});
        QCOMPARE(startAll(scheduler), QList({0, 4, 6, 1, 5}));
    }

    void aLaneStaysWithItsHost()
    {
        Scheduler scheduler = schedulerFor("abcabc", {2});
        QCOMPARE(startAll(scheduler), QList({0, 1}));
        scheduler.finish(1, true);
        QCOMPARE(scheduler.start(scheduler.hostOf(1)), 4);
    }

    void aLargeHostGetsItsShareEarly()
    {
        QStringList urls;
        for (int i = 0; i < 1200; ++i)
            urls.append(QString("http://%1.test").arg(i % 3 == 0 ? "large" : 'h' + QString::number(i)));
        // The minimum is 400 / 4 rounds. One more is spent on finding out that the host responds.
        QCOMPARE(roundsNeeded({HostIndex(urls), {16, 4}}), 101);
    }

    void aSilentHostGetsNoMoreThanOthers()
    {
        Scheduler scheduler = schedulerFor(QString(100, 'a') + "bbbbcccc", {6, 5});
        const QList<int> rows = startAll(scheduler);
        QCOMPARE(rows, QList({0, 100, 104, 1, 101, 105}));
        scheduler.finish(0, false);
        scheduler.finish(100, true);
        QCOMPARE(startAll(scheduler), QList({2, 102}));
    }

    void hostDelaySpacesStarts()
    {
        Scheduler scheduler = schedulerFor("aab", {8, 0, 300ms});
        QCOMPARE(startAll(scheduler), QList({0, 2}));
        QCOMPARE(scheduler.waitReason(), Progress::Wait::HostDelay);
        QCOMPARE(scheduler.nextWake(), 300ms);
        scheduler.advanceTo(299ms);
        QVERIFY(!scheduler.canStart());
        scheduler.advanceTo(300ms);
        QCOMPARE(startAll(scheduler), QList({1}));
    }

    void aPauseHoldsOnlyItsHost()
    {
        Scheduler scheduler = schedulerFor("aab", {1});
        scheduler.finish(scheduler.start(anyLane), true);
        scheduler.pauseHost(0, 1000ms);
        scheduler.retryAt(0, 0ms);
        scheduler.advanceTo(1ms);
        QCOMPARE(scheduler.start(anyLane), 2);
        scheduler.finish(2, true);
        QCOMPARE(scheduler.waitReason(), Progress::Wait::RetryAfter);
        scheduler.advanceTo(1000ms);
        QCOMPARE(scheduler.start(anyLane), 0);
    }

    void randomSchedulesKeepTheLimits_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 100; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void randomSchedulesKeepTheLimits()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const Scheduler::Rules rules{random.bounded(1, 20), random.bounded(1, 8)};
        QString hosts;
        for (int i = random.bounded(1, 200); i > 0; --i)
            hosts += QChar('a' + random.bounded(random.bounded(1, 12)));
        Scheduler scheduler = schedulerFor(hosts, rules);

        QMap<QChar, int> waiting;
        QMap<QChar, int> active;
        for (const QChar host : std::as_const(hosts))
            ++waiting[host];
        QList<int> owed(hosts.size(), 1);
        QList<int> running;
        const auto fewestAmongReady = [&] {
            int fewest = rules.perHost;
            for (const auto &[host, count] : waiting.asKeyValueRange())
                fewest = count > 0 ? std::min(fewest, active[host]) : fewest;
            return fewest;
        };
        while (!scheduler.isDone()) {
            while (scheduler.canStart()) {
                const int row = scheduler.start(scheduler.hostOf(random.bounded(int(hosts.size()))));
                const QChar host = hosts.at(row);
                const int allWaiting = std::accumulate(waiting.cbegin(), waiting.cend(), 0);
                const bool wouldFinishLast = waiting[host] * rules.concurrency > allWaiting * rules.perHost;
                QVERIFY2(active[host] == fewestAmongReady() || wouldFinishLast, "fairness");
                QVERIFY2(++active[host] <= rules.perHost, "the per-host limit");
                QCOMPARE(--owed[row], 0);
                --waiting[host];
                running.append(row);
            }
            QVERIFY2(running.size() <= rules.concurrency, "the limit");
            QVERIFY2(running.size() == rules.concurrency || fewestAmongReady() == rules.perHost,
                     "no idle lane");

            const int row = running.takeAt(random.bounded(running.size()));
            scheduler.finish(row, random.bounded(4) > 0);
            --active[hosts.at(row)];
            if (random.bounded(10) == 0) {
                scheduler.retryAt(row, 0ms);
                scheduler.advanceTo(0ms);
                ++waiting[hosts.at(row)];
                ++owed[row];
            }
        }
        QCOMPARE(owed.count(0), owed.size());
    }
};

BATCHFETCH_TEST(SchedulerTest)
#include "tst_scheduler.moc"
