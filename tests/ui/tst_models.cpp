#include "checks.h"
#include "results/history_pane.h"
#include "results/sort_filter_model.h"
#include "results/summary_pane.h"
#include "runs.h"
#include "stub_server.h"

#include <QAbstractItemModelTester>
#include <QListView>
#include <QRadioButton>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;
using namespace std::chrono_literals;

namespace {

/// Has four rows with a price each. The server holds all replies, and the second and third are 404s.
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
    SortFilterModel proxy{results};
    QAbstractItemModelTester resultsTester{&results};
    QAbstractItemModelTester proxyTester{&proxy};
};

} // namespace

class ModelsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aRowGoesFromWaitingToAVerdict()
    {
        Models m;
        const QModelIndex verdict = m.proxy.index(1, m.column(ColumnId::Verdict));
        QCOMPARE(verdict.data(), "Not sent");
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
        const QPersistentModelIndex first = m.proxy.index(0, 0);
        m.proxy.sort(m.column(ColumnId::Input), Qt::AscendingOrder);
        QTRY_COMPARE(m.proxy.shownRows(), QList({1, 0, 3, 2}));
        QCOMPARE(first.row(), 1);
        m.proxy.sort(m.column(ColumnId::Input), Qt::DescendingOrder);
        QTRY_COMPARE(m.proxy.shownRows(), QList({3, 0, 1, 2}));
        m.proxy.sort(-1, Qt::AscendingOrder);
        QTRY_COMPARE(m.proxy.shownRows(), QList({0, 1, 2, 3}));
    }

    void aSavedRunThatSeveralThreadsReadIsSortedAsOne()
    {
        const QTemporaryDir folder;
        const int count = 2500;
        QStringList urls;
        for (int row = 0; row < count; ++row)
            urls.append(QString("http://x.test/%1/%2")
                            .arg(row * 7 % count, 4, 10, QChar('0'))
                            .arg(row % 2 == 0 ? "É" : "e"));
        const auto file = RunFile::at(folder.filePath("run"));
        saveRecords(requestOf(listOf(urls), {}, file), [](qsizetype index) {
            RowRecord record{{}, {Verdict::Ok, {}}};
            record.facts.status = index % 3 == 0 ? std::nullopt : std::optional(200 + int(index % 3));
            record.facts.headers = {{"server", "hidden"},
                                    {"content-type", index == 2400 ? "text/kettle" : "text/html"}};
            return record;
        });
        const ResultTable table(*file->rows(*file->info()));
        const auto sorted = [&](ColumnId id, Qt::SortOrder order, const QString &text = {}) {
            return sortAndFilter(table, {{.text = text}, table.positionOf(id), order});
        };
        const QList<int> byUrl = sorted(ColumnId::Url, Qt::AscendingOrder);
        QCOMPARE(byUrl.size(), count);
        QVERIFY(std::ranges::is_sorted(byUrl, {}, [&](int row) { return urls[row]; }));
        const QList<int> byStatus = sorted(ColumnId::Status, Qt::DescendingOrder);
        QCOMPARE(byStatus.first(2) + byStatus.sliced(832, 2) + byStatus.last(2),
                 QList({2, 5, 2498, 1, 2496, 2499}));
        QCOMPARE(sorted(ColumnId::Url, Qt::AscendingOrder, "KETTLE"), QList({2400}));
        QCOMPARE(sorted(ColumnId::Url, Qt::AscendingOrder, "/é").size(), count / 2);
        for (const Column &column : table.columns) {
            const Row partial = table.rows.read({2400}, partsFor({column}))->first();
            QCOMPARE(table.text(partial, column), table.text(table.rows.at(2400), column));
        }
    }

    void anOrderThatIsNoLongerWantedIsNeverShown()
    {
        Models m;
        QSignalSpy reordered(&m.proxy, &SortFilterModel::aboutToReorder);
        m.proxy.sort(m.column(ColumnId::Input), Qt::AscendingOrder);
        m.proxy.sort(m.column(ColumnId::Input), Qt::DescendingOrder);
        QTRY_VERIFY(m.proxy.isUpToDate());
        QCOMPARE(m.proxy.shownRows(), QList({3, 0, 1, 2}));
        QCOMPARE(reordered.size(), 1);
    }

    void aFilterFollowsLiveResults()
    {
        Models m;
        m.start();
        m.proxy.setFilter({.choice = {{Verdict::Broken}}});
        QTRY_COMPARE(m.proxy.rowCount(), 0);
        m.server.release("/hold/a");
        m.server.release("/hold/c");
        QTRY_COMPARE(m.proxy.shownRows(), QList({2}));
        m.run.cancel();
        QVERIFY(waitForResults(m.run));
        QCOMPARE(repeat(m.run, {2}), "");
        QCOMPARE(sortAndFilter(m.results.table(), m.proxy.sortFilter()), QList({2}));
        m.proxy.setFilter({.text = "HOLD/B"});
        QTRY_COMPARE(m.proxy.shownRows(), QList({1}));
    }

    void theSummaryAndTheHistoryGrowAndShrink()
    {
        Models m;
        SummaryPane summary;
        HistoryPane history;
        QAbstractItemModel *groups = summary.findChild<QListView *>()->model();
        QAbstractItemModel *runs = history.findChild<QListView *>()->model();
        const QAbstractItemModelTester summaryTester(groups);
        const QAbstractItemModelTester historyTester(runs);
        const QSignalSpy chosen(&history, &HistoryPane::chosen);
        m.start();
        summary.showRows(m.run.rows());
        QTRY_COMPARE(groups->index(0, 0).data(), "Nothing to fix so far");
        m.server.release("/hold/b");
        QTRY_COMPARE(m.run.rows().tally().total(), 1);
        m.run.cancel();
        QVERIFY(waitForResults(m.run));
        summary.showRows(m.run.rows());
        QTRY_COMPARE(groups->index(0, 0).data(), "1 page is missing");
        QCOMPARE(groups->rowCount(), 2);
        summary.findChildren<QRadioButton *>().constLast()->click();
        QCOMPARE(groups->index(0, 0).data(), "127.0.0.1: 1 row");
        QCOMPARE(groups->rowCount(), 1);

        const RunSummary run = RunSummary::of(m.run.rows());
        history.showRuns({run, run}, run.number, false);
        QCOMPARE(runs->index(1, 0).data(Qt::AccessibleDescriptionRole), "1 broken, 3 unchecked");
        history.showRuns({run}, run.number, false);
        QCOMPARE(runs->rowCount(), 1);
        QVERIFY(chosen.isEmpty());
    }

    void onlyTheLatestTaskDeliversItsResult()
    {
        LatestTask task(this);
        QList<int> results;
        const auto keep = [&](int result) { results.append(task.isRunning() ? -1 : result); };
        task.start([] { return 1; }, keep);
        task.start([] { return 2; }, keep);
        QVERIFY(task.isRunning());
        QTRY_VERIFY(!task.isRunning());
        task.start([] { return 3; }, keep);
        task.cancel();
        QVERIFY(!task.isRunning());
        LatestTask(this).start([] { return 4; }, keep);
        backgroundPool().waitForDone();
        QCoreApplication::processEvents();
        QCOMPARE(results, QList{2});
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
