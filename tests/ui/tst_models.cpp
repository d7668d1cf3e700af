#include "checks.h"
#include "files.h"
#include "model/arranged_model.h"
#include "model/list_reading.h"
#include "model/table_output.h"

#include <QAbstractItemModelTester>
#include <QTemporaryDir>

using namespace batchfetch;
using namespace batchfetch::ui;
using namespace std::chrono_literals;

namespace {

FetchResult answer(qsizetype index, int status, const QByteArray &body = {})
{
    FetchResult result;
    result.index = index;
    result.outcome = Outcome::Response;
    result.status = status;
    result.attempts = 1;
    result.body = body;
    result.bytes = body.size();
    return result;
}

struct Models {
    Models()
    {
        results.setList(readForWindow("url\tprice\na.test\t10\nb.test\t9\nc.test\t\nd.test\t=1", {}).list,
                        Phase::Waiting);
    }

    qint64 allowance = 10;
    ResultsModel results{allowance};
    ArrangedModel arranged{results};
    QAbstractItemModelTester resultsTester{&results};
    QAbstractItemModelTester arrangedTester{&arranged};
};

const int priceColumn = ResultTable::timelineColumn() + 1;

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRowGoesFromWaitingToAVerdict()
    {
        Models m;
        const QModelIndex verdict = m.arranged.index(1, ResultTable::columnNamed(u"verdict"));
        QCOMPARE(verdict.data(), "Waiting");
        QCOMPARE(verdict.siblingAtColumn(priceColumn).data(), "9");
        m.results.setRunning(1, 5ms);
        QCOMPARE(verdict.data(), "Running");
        m.results.setResult(answer(1, 404));
        m.results.flush();
        QCOMPARE(verdict.data(), "Broken");
        QCOMPARE(m.results.tally().count(Verdict::Broken), 1);

        m.results.setWaiting(1);
        QCOMPARE(m.results.tally().total(), 0);
        FetchResult cancelled;
        cancelled.index = 1;
        m.results.setResult(cancelled);
        QCOMPARE(verdict.data(), "Broken");
    }

    void sortingUsesRealValues()
    {
        Models m;
        const QPersistentModelIndex first = m.arranged.index(0, 0);
        m.arranged.sort(priceColumn, Qt::AscendingOrder);
        QTRY_COMPARE(m.arranged.shownRows(), QList({1, 0, 3, 2}));
        QCOMPARE(first.row(), 1);
        m.arranged.sort(priceColumn, Qt::DescendingOrder);
        QTRY_COMPARE(m.arranged.shownRows(), QList({3, 0, 1, 2}));
        m.arranged.sort(-1, Qt::AscendingOrder);
        QTRY_COMPARE(m.arranged.shownRows(), QList({0, 1, 2, 3}));
    }

    void aFilterFollowsLiveResults()
    {
        Models m;
        m.arranged.setFilter({{Verdict::Broken}});
        QTRY_COMPARE(m.arranged.rowCount(), 0);
        m.results.setResult(answer(2, 404));
        m.results.setResult(answer(0, 200));
        QTRY_COMPARE(m.arranged.shownRows(), QList({2}));
        m.results.setWaiting(2);
        QCOMPARE(arrange(m.results.table(), m.arranged.arrangement()), QList({2}));
        m.arranged.setFilter({{}, "B.TEST"});
        QTRY_COMPARE(m.arranged.shownRows(), QList({1}));
    }

    void bodiesStayWithinTheAllowance()
    {
        Models m;
        m.results.setResult(answer(0, 200, "1234567"));
        m.results.setResult(answer(1, 200, "1234567"));
        QCOMPARE(m.results.table().finished(1)->result.body, "");
        QCOMPARE(m.allowance, 3);
        m.results.setResult(answer(0, 200, "12"));
        QCOMPARE(m.allowance, 8);
        m.results.setList(std::make_shared<UrlList>(), Phase::Waiting);
        QCOMPARE(m.allowance, 10);
    }

    void tooltipsAreNeverHtml()
    {
        Models m;
        FetchResult result = answer(0, 200);
        result.message = "<img src=x> and some more words";
        m.results.setResult(result);
        VERIFY_CONTAINS(
            m.results.index(0, ResultTable::columnNamed(u"message")).data(Qt::ToolTipRole).toString(),
            "&lt;img");
    }

    void copiedCellsAreGuarded()
    {
        const Models m;
        QCOMPARE(clipboardText(m.results.table(), {3, 0}, {1, priceColumn}), "d.test\t'=1\na.test\t10");
    }

    void aFailedExportSaysWhy()
    {
        const Models m;
        const QTemporaryDir folder;
        const QString old = test::writeFile(folder.filePath("old.csv"), "old");
        VERIFY_CONTAINS(
            exportTable(m.results.table(), {}, old + "/new.csv", ReportFormat::Csv).problem().message,
            "Could not export to");
        QCOMPARE(test::readFile(old), "old");
    }

    void theAxisReachesANearDeadline()
    {
        QCOMPARE((TimeAxis{1s, 4s}.end()), 4s);
        QCOMPARE((TimeAxis{1s, 300s}.end()), 1s);
    }
};

QTEST_MAIN(ModelsTest)
#include "tst_models.moc"
