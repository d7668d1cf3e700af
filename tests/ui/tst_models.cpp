#include "checks.h"
#include "results/arranged_model.h"
#include "results/history/history_model.h"
#include "results/summary/summary_model.h"
#include "runs.h"
#include "stub_server.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;
using namespace std::chrono_literals;

namespace {

/// Four rows with a price each, whose replies are all held: 404 for the second and third.
struct Models {
    Models()
    {
        Reply missing = response(404, {}, "Content-Type: <img src=x> and some more words\r\n");
        missing.held = true;
        server.script("/hold/b", {missing});
        server.script("/hold/c", {missing});
        results.follow(run);
    }
    void start(const Settings &typed = {})
    {
        const auto following = QObject::connect(&run, &Run::started, [this] { results.follow(run); });
        whyRefused(run, [&] { run.start(requestOf(list, typed)); });
        QObject::disconnect(following);
    }
    [[nodiscard]] int column(ColumnId id) const { return results.table().positionOf(id); }

    StubServer server;
    FetchPool pool{4};
    std::shared_ptr<const RunList> list = listOf(
        {"url\tprice", "/hold/a\t10", "/hold/b\t9", "/hold/c\t", "/hold/d\t=1"}, {.baseUrl = server.url()});
    RunWith run{RunRows(list), pool};
    ResultsModel results;
    ArrangedModel arranged{results};
    QAbstractItemModelTester resultsTester{&results};
    QAbstractItemModelTester arrangedTester{&arranged};
};

} // namespace

class ModelsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aRowGoesFromWaitingToAVerdict()
    {
        Models m;
        const QModelIndex verdict = m.arranged.index(1, m.column(ColumnId::Verdict));
        QCOMPARE(verdict.data(), "Unchecked");
        m.start({{"concurrency", {"1"}}});
        QCOMPARE(verdict.data(), "Waiting");
        QCOMPARE(verdict.siblingAtColumn(m.column(ColumnId::Input)).data(), "9");
        m.server.release("/hold/a");
        QTRY_COMPARE(verdict.data(), "Running");
        m.server.release();
        QVERIFY(waitForResults(m.run));
        QCOMPARE(verdict.data(), "Broken");
        QCOMPARE(m.results.tally().count(Verdict::Broken), 2);

        QCOMPARE(repeat(m.run, {1}), "");
        QCOMPARE(verdict.data(), "Waiting");
        QCOMPARE(m.results.tally().total(), 3);
    }

    void sortingUsesRealValues()
    {
        Models m;
        const QPersistentModelIndex first = m.arranged.index(0, 0);
        m.arranged.sort(m.column(ColumnId::Input), Qt::AscendingOrder);
        QTRY_COMPARE(m.arranged.shownRows(), QList({1, 0, 3, 2}));
        QCOMPARE(first.row(), 1);
        m.arranged.sort(m.column(ColumnId::Input), Qt::DescendingOrder);
        QTRY_COMPARE(m.arranged.shownRows(), QList({3, 0, 1, 2}));
        m.arranged.sort(-1, Qt::AscendingOrder);
        QTRY_COMPARE(m.arranged.shownRows(), QList({0, 1, 2, 3}));
    }

    void anOrderThatIsNoLongerWantedIsNeverShown()
    {
        Models m;
        QSignalSpy rearranged(&m.arranged, &ArrangedModel::aboutToRearrange);
        m.arranged.sort(m.column(ColumnId::Input), Qt::AscendingOrder);
        m.arranged.sort(m.column(ColumnId::Input), Qt::DescendingOrder);
        QTRY_VERIFY(m.arranged.isSettled());
        QCOMPARE(m.arranged.shownRows(), QList({3, 0, 1, 2}));
        QCOMPARE(rearranged.size(), 1);
    }

    void aFilterFollowsLiveResults()
    {
        Models m;
        m.start();
        m.arranged.setFilter({.choice = {{Verdict::Broken}}});
        QTRY_COMPARE(m.arranged.rowCount(), 0);
        m.server.release("/hold/a");
        m.server.release("/hold/c");
        QTRY_COMPARE(m.arranged.shownRows(), QList({2}));
        m.run.cancel();
        QVERIFY(waitForResults(m.run));
        QCOMPARE(repeat(m.run, {2}), "");
        QCOMPARE(arrange(m.results.table(), m.arranged.arrangement()), QList({2}));
        m.arranged.setFilter({.text = "HOLD/B"});
        QTRY_COMPARE(m.arranged.shownRows(), QList({1}));
    }

    void theSummaryAndTheHistoryGrowAndShrink()
    {
        Models m;
        SummaryModel summary;
        HistoryModel history;
        const QAbstractItemModelTester summaryTester(&summary);
        const QAbstractItemModelTester historyTester(&history);
        const Run &run = m.run;
        const auto show = [&](SummaryModel::Grouping grouping) {
            summary.show(Summary::of(run.rows()), grouping, run.hasResults());
            history.setItems(QList<RunSummary>(summary.rowCount(), RunSummary::of(run.rows())));
            return summary.index(0).data().toString();
        };
        m.start();
        QCOMPARE(show(SummaryModel::Grouping::ByCause), "Nothing to fix so far");
        m.server.release("/hold/b");
        QTRY_COMPARE(m.run.rows().tally().total(), 1);
        m.run.cancel();
        QVERIFY(waitForResults(m.run));
        QCOMPARE(show(SummaryModel::Grouping::ByCause), "1 page is missing");
        QCOMPARE(history.index(1).data(Qt::AccessibleDescriptionRole), "1 broken, 3 unchecked");
        QCOMPARE(show(SummaryModel::Grouping::ByHost), "127.0.0.1: 1 row");
        QCOMPARE(history.rowCount(), 1);
    }

    void tooltipsAreNeverHtml()
    {
        Models m;
        m.server.release();
        m.start();
        QVERIFY(waitForResults(m.run));
        VERIFY_CONTAINS(m.results.index(1, m.column(ColumnId::ContentType)).data(Qt::ToolTipRole).toString(),
                        "&lt;img");
    }

    void theAxisReachesANearDeadline()
    {
        QCOMPARE((TimeAxis{1s, 4s}.end()), 4s);
        QCOMPARE((TimeAxis{1s, 300s}.end()), 1s);
    }
};

BATCHFETCH_TEST(ModelsTest)
#include "tst_models.moc"
