#include "checks.h"
#include "input/list_panel.h"
#include "results/column_header.h"
#include "results/filter_bar.h"
#include "runs/settings/shell_line.h"
#include "stub_server.h"
#include "window_driver.h"

#include <QListWidget>
#include <QRadioButton>
#include <QScrollBar>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

/// Tests the summary, the history, the table's layout and the exports.
class OverviewTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aGroupFiltersTheTable()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({server.script("/a", {response(404)}), server.url("/b"), "htp://typo",
                 server.script("/c", {response(410)}), server.script("/d", {redirect(301, "/b")})});
        QTRY_COMPARE(d.cards("Summary"),
                     QStringList({"2 pages are missing", "1 row is not a valid URL", "Passed, but redirected",
                                  "1 link has a permanent redirect"}));
        QVERIFY(d.waitForResults());
        d.clickCard("Summary", 0);
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"1", "4"}));
        WindowDriver::press(Qt::Key_M, Qt::ControlModifier);
        WindowDriver::press(Qt::Key_Down);
        WindowDriver::press(Qt::Key_Down);
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList{"5"});
        click(d.tab(), "Show rows that are ok");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList{"2"});
        QVERIFY(!named<QListView>(d.tab(), "Summary")->selectionModel()->hasSelection());

        d.clickCard("Summary", 1);
        named<QRadioButton>(d.tab(), "By host")->click();
        QVERIFY(d.tab().results().filterBar().filter().isEmpty());
        QCOMPARE(d.cards("Summary"), QStringList{"127.0.0.1: 2 rows"});
        d.clickCard("Summary", 0);
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"1", "4"}));
    }

    void anEarlierRunCanBeShownAndCompared()
    {
        StubServer server;
        WindowDriver d;
        d.fetch({server.script("/a", {response(200), response(404)}),
                 server.script("/b", {response(500), response(200)}), server.url("/c")});
        QVERIFY(d.waitForResults() && d.fetchOnceMore());
        click(d.tab(), "Show rows that broke");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList{"1"});
        click(d.tab(), "Show rows that were fixed");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"1", "2"}));

        d.window->close();
        d.open();
        QVERIFY(d.waitForResults());
        WindowDriver::press(Qt::Key_H, Qt::ControlModifier);
        QCOMPARE(d.cards("History").size(), 2);
        WindowDriver::press(Qt::Key_Down);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Broken", "OK"}));
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "This is run 1");
        QVERIFY(!d.tab().can(Command::FetchFailedAgain));
        WindowDriver::press(Qt::Key_Escape);
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList({"Broken", "OK", "OK"}));

        writeFile(d.folder.filePath("old.csv"), "url,verdict\n" + server.url("/c").toUtf8() + ",broken\n");
        click(d.tab(), "Compare with…");
        QVERIFY(d.chooseFile("old.csv"));
        QTRY_COMPARE(d.shown(ColumnId::Change), QStringList({"Now failing", "New", "Fixed"}));
        writeFile(d.folder.filePath("list.csv"), "url\nhttp://x.test\n");
        click(d.tab(), "Compare with…");
        QVERIFY(d.chooseFile("list.csv"));
        QTRY_VERIFY(d.tab().errorBar().text().contains("list.csv"));

        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.shown(ColumnId::Change), QStringList(3, "Same"));
        QCOMPARE(d.cards("History").size(), 3);
    }

    void theTableFitsAndItsFirstColumnsAreFrozen()
    {
        StubServer server;
        const WindowDriver d;
        d.window->resize(1280, 720);
        d.fetch({"url\towner\tnote" + QString("\tone more heading").repeated(6),
                 server.url("/" + QString(200, 'a')) + "\tAnn\u00a0Lee\t1", server.url("/b") + "\tBo\t2"});
        QVERIFY(d.waitForResults() && d.fetchOnceMore());
        const auto rightEdge = [&](const QTableView &view, ColumnId id) {
            return view.columnViewportPosition(d.table().positionOf(id)) +
                   view.columnWidth(d.table().positionOf(id));
        };
        QCOMPARE(d.window->size(), QSize(1280, 720));
        using enum ColumnId;
        for (const ColumnId id : {Verdict, Url, Status, FinalUrl, Message})
            QTRY_VERIFY(rightEdge(d.view(), id) > 0 &&
                        rightEdge(d.view(), id) <= d.view().viewport()->width());

        QTRY_VERIFY(d.view().horizontalScrollBar()->maximum() > d.view().width() / 2);
        const int urlEdge = rightEdge(d.view(), Url);
        click(d.tab(), "Scroll to your own columns, or back");
        QVERIFY(rightEdge(d.view(), Input) > urlEdge &&
                rightEdge(d.view(), Input) < d.view().viewport()->width());
        const auto *frozen = named<QTableView>(d.tab(), "The first columns of the results");
        QVERIFY(frozen->isVisible());
        QCOMPARE(rightEdge(*frozen, Url), urlEdge);
        QTest::mouseClick(frozen->viewport(), Qt::LeftButton, {},
                          frozen->visualRect(frozen->model()->index(1, 0)).center());
        QCOMPARE(d.view().selectedRows(), QList{1});
        QVERIFY(frozen->isVisible());
        const int urlHeading = frozen->columnViewportPosition(d.table().positionOf(Url)) + 15;
        for (int clicks = 0; clicks < 2; ++clicks)
            QTest::mouseClick(frozen->horizontalHeader()->viewport(), Qt::LeftButton, {}, {urlHeading, 5});
        QTRY_COMPARE(d.shown(Index), QStringList({"2", "1"}));
        QCOMPARE(d.view().selectedRows(), QList{1});
    }

    void theTextFilterLooksAtWhatIsShown()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({"url\towner", server.url("/a") + "\tAnn\u00a0Lee",
                 server.script("/b", {redirect(308, "/a")}) + "\tBo"});
        QVERIFY(d.waitForResults());
        d.type("Filter rows", "ann lee");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList{"1"});
        d.type("Filter rows", "308 http");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList());
        d.view().columnHeader().setColumnLayout({{"redirect_chain"}});
        Q_EMIT d.view().columnHeader().columnLayoutChanged();
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList{"2"});
    }

    void typingInTheTableSearchesNoRows()
    {
        const StubServer server;
        const WindowDriver d;
        d.fetch({server.url("/a"), server.url("/b")});
        QVERIFY(d.waitForResults());
        d.view().setCurrentIndex(d.view().model()->index(0, 0));
        QTest::keyClick(&d.view(), Qt::Key_2);
        QCOMPARE(d.view().currentIndex().row(), 0);
    }

    void chosenColumnsAreExportedDuringARun()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({"url,verdict of mine", server.url("/hold") + ",x", server.url("/b") + ",y"});
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"Running", "OK"}));
        d.tab().execute(Command::ChooseExportColumns);
        auto *columns = named<QListWidget>(d.tab(), "Columns to export");
        for (int row = 0; row < columns->count(); ++row) {
            const bool isWanted = columns->item(row)->text().startsWith("Verdict", Qt::CaseInsensitive);
            columns->item(row)->setCheckState(isWanted ? Qt::Checked : Qt::Unchecked);
        }
        openDialog<QDialog>()->accept();
        click(d.tab(), "Export…");
        QCOMPARE(d.exportAs("out.jsonl"), R"({"verdict":"unchecked","verdict of mine":"x"})"
                                          "\n"
                                          R"({"verdict":"ok","verdict of mine":"y"})"
                                          "\n");
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "1 row of the run was not finished");
        QVERIFY(d.tab().currentRun().isRunning());
    }

    void anUpdatedListCanBeExportedAfterARestart()
    {
        StubServer server;
        WindowDriver d;
        const QByteArray list =
            "note;url\r\nmine;" + server.script("/old", {redirect(301, "/new")}).toUtf8() + "\r\n";
        const QString path = writeFile(d.folder.filePath("my links.csv"), list);
        d.window->tabs().openFiles({path});
        QVERIFY(d.fetchOnceMore());
        d.window->close();
        d.open();
        QVERIFY(d.waitForResults());
        click(d.tab(), "Export updated list…");
        QTest::keyClick(openDialog<QDialog>(), Qt::Key_Return);
        QCOMPARE(d.exportAs("new.csv"), QByteArray(list).replace("/old", "/new"));
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "with 1 URL replaced");

        d.type("Login: Name", "me");
        d.type("Login: Password", "secret");
        WindowDriver::press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        ShellLine expected(usualShell(), commandProgram());
        expected.add({path, "--user"});
        expected.addVariable("BATCHFETCH_USER");
        QTRY_COMPARE(QApplication::clipboard()->text(), expected.text());
    }
};

BATCHFETCH_TEST(OverviewTest)
#include "tst_overview.moc"
