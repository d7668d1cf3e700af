#include "checks.h"
#include "runs.h"
#include "stub_server.h"

#include <QSignalSpy>

using namespace batchfetch;
using namespace batchfetch::test;

class RunTest : public TestCase {
    Q_OBJECT

    FetchPool m_pool{4};

private Q_SLOTS:
    void aJudgementLeavesTheFactsAlone()
    {
        StubServer server;
        const QString missing = server.script("/missing", {response(404)});
        Run run(listOf({"url,code", missing.mid(7) + ",200"}, {.expectStatusColumn = "code"}), m_pool);
        QVERIFY(!run.start(settingsOf()));
        QVERIFY(waitForResults(run));
        const Row row = run.rows().at(0);
        QVERIFY(!row.plan);
        QCOMPARE(row.cells, QStringList{"200"});
        QCOMPARE(row.record->facts.message, "Added http://.");
        QCOMPARE(row.record->judgement.verdict, Verdict::Mismatch);
        VERIFY_CONTAINS(row.record->judgement.message, "Expected status 200 but got 404.");
    }

    void beforeTheStartThereArePlansAndNoResults()
    {
        Run run(listOf({"a.test", "http://b.test/ my note", "htp://c"}), m_pool);
        const auto refusal = run.start(settingsOf({{"user", {"a:b"}}, {"save-bodies", {"/dev/null/x"}}}));
        QVERIFY(refusal);
        QVERIFY(!run.isRunning() && !run.hasResults());
        QCOMPARE(run.rows().phase(0), Phase::Preview);
        const Row row = run.rows().at(1);
        QVERIFY(!row.record);
        QCOMPARE(row.url, "http://b.test/ my note");
        QCOMPARE(row.plan->url, "http://b.test/");
        QCOMPARE(run.rows().at(2).plan->url, "");
        VERIFY_CONTAINS(run.status(), "Nothing was sent.");
    }

    void rowsAreTakenInInputOrder()
    {
        StubServer server;
        Run run(listOf({server.url("/a"), server.url("/hold"), server.url("/c")}), m_pool);
        QStringList taken;
        connect(&run, &Run::resultsArrived, this, [&] {
            while (const auto row = run.takeNextRow())
                taken.append(QUrl(row->url).path());
        });
        QStringList takenAtTheEnd;
        connect(&run, &Run::finished, this, [&] { takenAtTheEnd = taken; });
        QVERIFY(!run.start(settingsOf()));
        QTRY_COMPARE(run.rows().tally().total(), 2);
        QCOMPARE(taken, QStringList{"/a"});
        QCOMPARE(run.rows().phase(1), Phase::Running);
        server.release();
        QTRY_COMPARE(takenAtTheEnd, QStringList({"/a", "/hold", "/c"}));
    }

    void aRepeatReplacesOnlyWhatItFinishes()
    {
        StubServer server;
        Reply held = response(200);
        held.held = true;
        Run run(listOf({server.url(), server.script("/mended", {response(500), response(200)}),
                        server.script("/slow", {response(404), held})}),
                m_pool);
        const QSignalSpy finished(&run, &Run::finished);
        QVERIFY(!run.start(settingsOf()));
        QVERIFY(waitForResults(run));
        const RunRows before = run.rows();
        QCOMPARE(run.rowsNotPassed(), QList<qsizetype>({1, 2}));

        QVERIFY(!run.repeat(run.rowsNotPassed(), settingsOf()));
        QCOMPARE(run.rows().tally().total(), 1);
        QVERIFY(!run.rows().at(2).record);
        QCOMPARE(run.rows().lastVerdict(2), Verdict::Broken);
        QVERIFY(run.repeat({0}, settingsOf()));
        QTRY_COMPARE(run.rows().tally().total(), 2);
        run.cancel();
        QVERIFY(waitForResults(run));
        QCOMPARE(finished.size(), 2);
        QCOMPARE(ending(run.rows().at(1).record->facts), "response 200");
        QVERIFY(run.rows().at(1).record->facts.startedAt >= before.elapsed());
        QCOMPARE(ending(run.rows().at(2).record->facts), "response 404");
        VERIFY_CONTAINS(run.status(), "2 ok, 1 broken");
        QCOMPARE(ending(before.at(1).record->facts), "response 500");
        QCOMPARE(before.tally().count(Verdict::Broken), 2);
    }

    void bodiesStayWithinTheAllowance()
    {
        StubServer server;
        BodyAllowance bodies{.perBody = 7, .left = 10};
        {
            Run run(listOf({server.script("/a", {response(200, "123456789"), response(200, "12")}),
                            server.url("/second")}),
                    m_pool, &bodies);
            QVERIFY(!run.start(settingsOf({{"concurrency", {"1"}}})));
            QVERIFY(waitForResults(run));
            QCOMPARE(run.rows().at(0).record->facts.body, "1234567");
            QCOMPARE(run.rows().at(1).record->facts.body, "");
            QCOMPARE(bodies.left, 3);
            QVERIFY(!run.repeat({0}, settingsOf()));
            QVERIFY(waitForResults(run));
            QCOMPARE(bodies.left, 8);
        }
        QCOMPARE(bodies.left, 10);
    }
};

BATCHFETCH_TEST(RunTest)
#include "tst_run.moc"
