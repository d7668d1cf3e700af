#include "checks.h"
#include "fetch/pacer.h"

#include <QRandomGenerator>

#include <map>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace std::chrono_literals;

struct LimiterAnswer {
    bool passes = false;
    std::optional<HostPace::Time> retryAfter{};
};

namespace {

using Limiter = std::function<LimiterAnswer(HostPace::Time)>;

/// With a burst of 1 it is nginx's limit_req.
Limiter tokenBucket(double perSecond, double burst)
{
    return [=, tokens = burst, then = 0ms](HostPace::Time now) mutable {
        tokens =
            std::min(burst, tokens + double((now - std::exchange(then, now)).count()) * perSecond / 1000);
        const bool passes = tokens >= 1;
        tokens -= passes ? 1 : 0;
        return LimiterAnswer{passes};
    };
}

Limiter fixedWindow(int allowed, std::chrono::seconds length, bool namesTheWait)
{
    return [=, counts = std::map<qint64, int>()](HostPace::Time now) mutable {
        const HostPace::Time left = std::chrono::ceil<std::chrono::seconds>(length - now % length);
        return LimiterAnswer{++counts[now / length] <= allowed,
                             namesTheWait ? std::optional(left) : std::nullopt};
    };
}

Limiter liftedAt(HostPace::Time end, const Limiter &limiter)
{
    return [=](HostPace::Time now) { return now < end ? limiter(now) : LimiterAnswer{true}; };
}

struct Simulated {
    int passed = 0;
    int refusals = 0;
    double seconds = 0;
};

/// One host's rows, eight at once, as a patient batch would fetch them.
Simulated simulate(const Limiter &limiter, int rows, HostPace::Time latency)
{
    Simulated total;
    std::optional<HostPace> pace;
    std::multimap<HostPace::Time, LimiterAnswer> inFlight; // by start
    HostPace::Time now = 0ms;
    for (int waiting = rows; waiting > 0 || !inFlight.empty();) {
        const HostPace::Time start = std::max(now, pace && !pace->isHopeless() ? pace->nextStart() : now);
        if (waiting > 0 && inFlight.size() < 8 &&
            (inFlight.empty() || start < inFlight.begin()->first + latency)) {
            now = start;
            --waiting;
            inFlight.emplace(now, limiter(now));
            if (pace)
                pace->noteStart(now);
            continue;
        }
        const auto ended = inFlight.extract(inFlight.begin());
        now = ended.key() + latency;
        ++(ended.mapped().passes ? total.passed : total.refusals);
        if (!ended.mapped().passes) {
            if (!pace)
                pace.emplace(total.passed > 0);
            pace->noteRefusal(ended.key(), now, ended.mapped().retryAfter);
            waiting += pace->isHopeless() ? 0 : 1;
        } else if (pace) {
            pace->noteAccepted(ended.key());
            if (pace->canStopPacing())
                pace.reset();
        }
    }
    total.seconds = std::chrono::duration<double>(now).count();
    return total;
}

} // namespace

/// Times here are simulated.
class HostPaceTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aSteadyLimitIsFound()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 400; ++round) {
            const double rate = std::pow(10, random.bounded(2.4) - 0.7); // one in 5 s to 50 a second
            const int burst = random.bounded(2) == 0 ? 1 : random.bounded(2, 30);
            const int rows = random.bounded(200, 1000);
            const HostPace::Time latency(random.bounded(1, 120));
            const Simulated done = simulate(tokenBucket(rate, burst), rows, latency);
            const QByteArray what = QString("%1 rows at %2/s, burst %3, latency %4: %5 s, %6 refusals")
                                        .arg(rows)
                                        .arg(rate)
                                        .arg(burst)
                                        .arg(latency.count())
                                        .arg(done.seconds)
                                        .arg(done.refusals)
                                        .toUtf8();
            QVERIFY2(done.passed == rows, what);
            QVERIFY2(done.seconds < 2 * rows / rate, what);
            QVERIFY2(done.refusals < rows / 2, what);
        }
    }

    void aLimitThatCountsInWindowsIsFollowed()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 400; ++round) {
            const std::chrono::seconds length(QList{1, 10, 60}.at(random.bounded(3)));
            const int allowed = random.bounded(5, 60);
            const bool namesTheWait = random.bounded(2) == 0;
            const int windows = random.bounded(8, 20);
            const Simulated done = simulate(fixedWindow(allowed, length, namesTheWait), allowed * windows,
                                            HostPace::Time(random.bounded(1, 120)));
            const QByteArray what = QString("%1 windows of %2 in %3 s, named %4: %5 s, %6 refusals")
                                        .arg(windows)
                                        .arg(allowed)
                                        .arg(length.count())
                                        .arg(int{namesTheWait})
                                        .arg(done.seconds)
                                        .arg(done.refusals)
                                        .toUtf8();
            QVERIFY2(done.passed == allowed * windows, what);
            QVERIFY2(done.seconds < 2 * double(windows * length.count()), what);
        }
    }

    void itSpeedsUpWhenTheLimitIsLifted()
    {
        const Simulated done = simulate(liftedAt(10s, tokenBucket(2, 1)), 5000, 10ms);
        QCOMPARE(done.passed, 5000);
        QVERIFY2(done.seconds < 45, qPrintable(QString::number(done.seconds)));
    }

    void aHostThatRefusesEverythingGetsThreeWaits()
    {
        const Simulated unnamed = simulate([](HostPace::Time) { return LimiterAnswer(); }, 100, 1ms);
        QCOMPARE(qRound(unnamed.seconds), 10);
        QCOMPARE(unnamed.refusals, 110);
        QCOMPARE(qRound(simulate(
                            [](HostPace::Time) {
                                return LimiterAnswer{false, 20s};
                            },
                            100, 1ms)
                            .seconds),
                 60);
        QCOMPARE(simulate([](HostPace::Time) { return LimiterAnswer{false, 61s}; }, 100, 1ms).refusals, 100);
    }

    void aHostThatStartsRefusingIsGivenUpAfterNinetySeconds()
    {
        int left = 20;
        const Simulated done = simulate([&](HostPace::Time) { return LimiterAnswer{--left >= 0}; }, 100, 5ms);
        QCOMPARE(done.passed, 20);
        QVERIFY2(done.seconds >= 90 && done.seconds < 106, qPrintable(QString::number(done.seconds)));
    }
};

BATCHFETCH_TEST(HostPaceTest)
#include "tst_host_pace.moc"
