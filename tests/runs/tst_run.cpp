#include "checks.h"
#include "runs.h"
#include "runs/run_rows.h"
#include "stub_server.h"

#include <batchfetch/export.h>

#include <QSignalSpy>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;

class RunTest : public TestCase {
    Q_OBJECT

    FetchPool m_pool{4};

private Q_SLOTS:
    void aVerdictDoesNotChangeTheFacts()
    {
        StubServer server;
        const QString missing = server.script("/missing", {response(404)});
        const auto run =
            startRun(listOf({"url,code", missing.mid(7) + ",200"}, {.expectStatusColumn = "code"}), m_pool);
        QVERIFY(waitForResults(*run));
        const Row row = run->rows().at(0);
        QVERIFY(!row.plan);
        QCOMPARE(row.cells, QStringList{"200"});
        QCOMPARE(row.record->facts.message, "Added http://.");
        QCOMPARE(row.record->judgement.verdict, Verdict::Mismatch);
        VERIFY_CONTAINS(row.record->judgement.message, "Expected status 200 but got 404.");
    }

    void beforeTheStartThereArePlansAndNoResults()
    {
        const RunWith run(RunRows(listOf({"a.test", "http://b.test/ my note", "htp://c"})), m_pool);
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
        const auto started =
            startRun(listOf({server.url("/a"), server.url("/hold"), server.url("/c")}), m_pool);
        Run &run = *started;
        QStringList taken;
        qsizetype next = 0;
        connect(&run, &Run::resultsArrived, this, [&] {
            const auto rows = run.rows().takeDoneRows(next);
            for (const Row &row : *rows)
                taken.append(QUrl(row.url).path());
        });
        QStringList takenAtTheEnd;
        connect(&run, &Run::finished, this, [&] { takenAtTheEnd = taken; });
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
        const auto started =
            startRun(listOf({server.url(), server.script("/fixed", {response(500), response(200)}),
                             server.script("/slow", {response(404), held})}),
                     m_pool);
        Run &run = *started;
        const QSignalSpy finished(&run, &Run::finished);
        QVERIFY(waitForResults(run));
        const RunRows before = run.rows();
        QCOMPARE(before.indexesWhere(failed), QList<qsizetype>({1, 2}));

        QCOMPARE(repeat(run, {1, 2}), "");
        QCOMPARE(run.rows().tally().total(), 1);
        QVERIFY(!run.rows().at(2).record);
        QCOMPARE(run.rows().lastDigest(2)->verdict, Verdict::Broken);
        QTRY_COMPARE(run.rows().tally().total(), 2);
        run.cancel();
        QVERIFY(waitForResults(run));
        QCOMPARE(finished.size(), 2);
        QCOMPARE(ending(run.rows().at(1).record->facts), "response 200");
        QVERIFY(run.rows().at(1).record->facts.startedAt >= before.elapsed());
        QCOMPARE(ending(run.rows().at(2).record->facts), "response 404");
        VERIFY_CONTAINS(run.status(), "2 ok, 1 broken");
        QCOMPARE(before.lastDigest(1)->verdict, Verdict::Broken);
        QCOMPARE(before.tally().count(Verdict::Broken), 2);
    }

    void startOnlySchedulesAndFinishesOnce()
    {
        StubServer server;
        Run run;
        const QSignalSpy started(&run, &Run::started);
        const QSignalSpy finished(&run, &Run::finished);
        run.start({.list = *readLists({.names = {server.url(), server.script("/a", {response(404)})}})});
        QVERIFY(run.isRunning() && started.isEmpty());
        QCOMPARE(run.rows().count(), 0);
        QVERIFY(waitForResults(run));
        QCOMPARE(QList({started.size(), finished.size(), run.count(Verdict::Ok), run.count(Verdict::Broken)}),
                 QList<qsizetype>(4, 1));
    }

    void aRefusedRequestChangesNothing()
    {
        const QTemporaryDir folder;
        RunWith run(saveRun(folder.filePath("runs"), listOf({"htp://typo"})), m_pool);
        const QSignalSpy started(&run, &Run::started);
        VERIFY_CONTAINS(whyRefused(run, [&] { run.start({}); }), "no list");
        const RunRequest request{.list = listOf({"htp://a", "htp://b"}),
                                 .file = runFileAt(folder.filePath("no/runs"))};
        VERIFY_CONTAINS(whyRefused(run, [&] { run.start(request); }), "folder does not exist");
        VERIFY_CONTAINS(repeat(run, {1}), "Only rows of the current run");
        QVERIFY(started.isEmpty() && run.hasResults());
        QCOMPARE(columnOf(run.rows(), "url"), QStringList{"htp://typo"});
        VERIFY_CONTAINS(readSettings({{"timeot", {"5"}}}).problem().message, "no setting “timeot”");
    }

    void aRequestThatDoesNotFitIsRefused()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("runs");
        const auto list = listOf({"htp://typo"});
        RunWith run(saveRun(path, list), m_pool);
        const auto other = listOf({"htp://other"});
        VERIFY_CONTAINS(whyRefused(run, [&] { run.fetchAgain({0}, {.list = other}); }), "of the current run");
        VERIFY_CONTAINS(
            whyRefused(run, [&] { run.start({.list = other, .baseline = *readBaseline(path, list)}); }),
            "another list");
        Run withoutLanes(FetchPool(0));
        VERIFY_CONTAINS(
            whyRefused(withoutLanes, [&] { withoutLanes.start({.list = list, .file = runFileAt(path)}); }),
            "capacity");
        QCOMPARE(*runFileAt(path)->runNumbers(), QList<int>{1});
        VERIFY_CONTAINS(exportRows(withoutLanes.rows(), folder.filePath("out.csv")).problem().message,
                        "no run");
    }

    void fetchingAgainKeepsTheSettings()
    {
        StubServer server;
        Run run(m_pool);
        run.start({.list = listOf({server.url()}), .settings = *readSettings({{"expect-status", {"404"}}})});
        QVERIFY(waitForResults(run));
        run.fetchAgain({0});
        QVERIFY(waitForResults(run));
        QCOMPARE(server.requests().size(), 2);
        QStringList cells;
        QVERIFY(!forEachRow(run.rows(), {"verdict", "cause"}, [&](const QStringList &row) { cells += row; }));
        QCOMPARE(cells, QStringList({"mismatch", "expect-status"}));
    }

    void aRunMayFinishAndBeDeletedInsideStarted()
    {
        StubServer server;
        auto run = std::make_unique<Run>(m_pool);
        QEventLoop dialog;
        connect(run.get(), &Run::started, this, [&] { dialog.exec(); });
        connect(run.get(), &Run::finished, this, [&] {
            run.reset();
            dialog.quit();
        });
        run->start({.list = listOf({server.url()})});
        QTRY_VERIFY(!run);
    }

    void aCancelDuringPreparationSendsNothing()
    {
        StubServer server;
        Run run(m_pool);
        run.start(requestOf(listOf(server.urls("/a", 2))));
        run.cancel();
        QVERIFY(waitForResults(run) && run.wasStopped());
        QCOMPARE(verdictsAndCauses(run.rows()), QStringList(2, "unchecked stopped"));
        QCOMPARE(server.requests().size(), 0);
    }

    void skippedRowsNeverReachTheFetcher()
    {
        StubServer server;
        const QStringList lines =
            QStringList{"url\tnote", server.url("/hold")} + QStringList(6000, server.url("/skip"));
        const auto run = startRun(listOf(lines), m_pool, {{"skip", {"/skip"}}});
        QTRY_COMPARE_WITH_TIMEOUT(run->count(Verdict::Skipped), 6000, 60'000);
        QVERIFY(run->rows().data().store->waiting() <= 4000);
        QTRY_COMPARE(server.requests().size(), 1);
        QCOMPARE(run->progress().total, 6001);
        server.release();
        QVERIFY(waitForResults(*run));
        QCOMPARE(run->rows().at(6000).record->causeCode(), "skip");
        QCOMPARE(server.requests().size(), 1);
    }

    void rowsBehindASlowRowAreKept()
    {
        StubServer server;
        QStringList lines{server.url("/hold")};
        for (int row = 1; row < 6000; ++row)
            lines.append("htp://" + QString::number(row));
        const auto run = startRun(listOf(lines), m_pool);
        QTRY_COMPARE_WITH_TIMEOUT(run->rows().tally().total(), 5999, 60'000);
        QVERIFY(run->rows().data().store->waiting() <= 4000);
        server.release();
        QVERIFY(waitForResults(*run));
        QStringList taken;
        qsizetype next = 0;
        for (auto rows = run->rows().takeDoneRows(next); !rows->isEmpty();
             rows = run->rows().takeDoneRows(next)) {
            for (const Row &row : std::as_const(*rows))
                taken.append(row.record->facts.url);
        }
        QCOMPARE(taken, lines);
    }

    void bodiesStayWithinTheAllowance()
    {
        StubServer server;
        BodyAllowance bodies{.perBody = 7, .left = 10};
        {
            const auto started =
                startRun(listOf({server.script("/a", {response(200, "123456789"), response(200, "12")}),
                                 server.url("/second")}),
                         m_pool, {{"concurrency", {"1"}}}, {}, &bodies);
            Run &run = *started;
            QVERIFY(waitForResults(run));
            QCOMPARE(run.rows().at(0).record->facts.body, "1234567");
            QCOMPARE(run.rows().at(1).record->facts.body, "");
            QCOMPARE(bodies.left, 3);
            QCOMPARE(repeat(run, {0}), "");
            QVERIFY(waitForResults(run));
            QCOMPARE(bodies.left, 8);
        }
        QCOMPARE(bodies.left, 10);
    }

    void bodyMemoryIsReservedForFailingRows()
    {
        StubServer server;
        BodyAllowance bodies{.perBody = 4, .left = 10, .reserve = 5};
        const auto run = startRun(
            listOf({server.url("/one"), server.url("/two"), server.script("/a", {response(404, "gone")})}),
            m_pool, {{"concurrency", {"1"}}}, {}, &bodies);
        QVERIFY(waitForResults(*run));
        QCOMPARE(run->rows().at(0).record->facts.body, "/one");
        QCOMPARE(run->rows().at(1).record->facts.body, "");
        QCOMPARE(run->rows().at(2).record->facts.body, "gone");
    }
};

BATCHFETCH_TEST(RunTest)
#include "tst_run.moc"
