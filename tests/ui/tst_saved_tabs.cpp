#include "checks.h"
#include "common/widgets.h"
#include "files.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "results/column_header.h"
#include "runs.h"
#include "sql.h"
#include "stub_server.h"
#include "window_driver.h"

#include <QSignalSpy>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

namespace {

QStringList automaticFiles(const WindowDriver &d)
{
    return filesIn(d.folder.filePath("state/runs"));
}

} // namespace

class SavedTabsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aTabIsRestoredAndItsRunResumed()
    {
        StubServer server;
        WindowDriver d;
        d.workspace.confirmDiscardAfter = std::chrono::milliseconds(-1);
        d.type("Concurrency", "1");
        d.type("Login: Name", "me");
        d.type("Login: Password", "secret");
        d.fetch({server.url("/first"), server.url("/hold"), server.url("/last")});
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Running", "Waiting"}));
        QVERIFY(d.window->close());

        d.open();
        server.release();
        QVERIFY(d.waitForResults());
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Unchecked", "Unchecked"}));
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "2 rows are left");
        WindowDriver::press(Qt::Key_F5);
        VERIFY_CONTAINS(d.tab().errorBar().text(), "This run used “Login”");
        d.type("Login: Name", "me");
        d.type("Login: Password", "secret");
        WindowDriver::press(Qt::Key_F5);
        QVERIFY(d.waitForResults());
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList(3, "OK"));
        QCOMPARE(server.requests().size(), 4);
    }

    void resultsOutliveTheStateFile()
    {
        StubServer server;
        WindowDriver d;
        d.type("Retries", "2");
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        d.window->close();
        QFile::remove(d.folder.filePath("state/state.json"));
        d.open();
        QVERIFY(d.waitForResults());
        QCOMPARE(d.tab().list().text(), server.url() + '\n');
        QCOMPARE(d.tab().options().settings(), withDefaults({{"retries", {"2"}}}));
        QCOMPARE(d.window->tabs().count(), 1);
    }

    void eachFetchIsComparedAndTenAreKept()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({server.script("/a", {response(200), response(404)}), server.url("/b")});
        QVERIFY(d.waitForResults());
        QVERIFY(!columnNamed(d.table().columns, u"change", Qt::CaseSensitive));
        d.view().columnHeader().resizeSection(1, 123);
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.shown(ColumnId::Change), QStringList({"Now failing", "Same"}));
        QCOMPARE(d.view().columnHeader().visibleColumns().at(2), d.table().positionOf(ColumnId::Change));
        WindowDriver::press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(d.exportAs("out.csv"),
                        ",message,change,previous_verdict,previous_status,previous_final_url,page_title\r\n");

        WindowDriver::press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList(2, "Not sent"));
        WindowDriver::press(Qt::Key_Escape);
        QCOMPARE(d.shown(ColumnId::Change), QStringList({"Now failing", "Same"}));

        for (int run = 3; run <= 12; ++run)
            QVERIFY(d.fetchOnceMore());
        QCOMPARE(*d.table().rows.file()->runNumbers(), QList({3, 4, 5, 6, 7, 8, 9, 10, 11, 12}));
        QCOMPARE(d.cards("History").size(), 10);
    }

    void onlyAnAutomaticFileIsDeletedWithItsTab()
    {
        StubServer server;
        WindowDriver d;
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        d.closeTab();
        WindowDriver::press(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(d.waitForResults());
        QCOMPARE(automaticFiles(d).size(), 1);

        WindowDriver::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(d.answerFileDialog("mine"), "Saved as");
        QCOMPARE(d.tab().title(), "mine.batchfetch");
        QCOMPARE(automaticFiles(d), QStringList());
        QVERIFY(d.fetchOnceMore());
        d.closeTab();

        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        d.closeTab();
        QCOMPARE(automaticFiles(d).size(), 1);
        QVERIFY(d.window->close());
        QCOMPARE(automaticFiles(d), QStringList());
        QCOMPARE(*RunFile::at(d.folder.filePath("mine.batchfetch"))->runNumbers(), QList({1, 2}));
    }

    void aLateParseOfTheSameListKeepsTheNotice()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        WindowDriver::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(d.answerFileDialog("mine"), "Saved as");

        ListPanel &list = d.tab().list();
        QSignalSpy reading(&list, &ListPanel::parsedListChanged);
        list.setList(list.text(), list.choices());
        QVERIFY(reading.wait());
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "Saved as");

        list.setList(server.url("/other"), list.choices());
        QVERIFY(reading.wait());
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "before your change");
    }

    void aFileIsSharedWithOtherPrograms()
    {
        StubServer server;
        WindowDriver d;
        const QString path = d.folder.filePath("nightly.batchfetch");
        server.script("/old", {response(404)});
        const auto list =
            listOf({"from,code", "/old,410"}, {.expectStatusColumn = "code", .baseUrl = server.url()});
        for (int night = 0; night < 11; ++night)
            saveRun(path, list, {{"head", {""}}});
        d.window->tabs().openFiles({path});
        QVERIFY(d.waitForResults());
        d.window->tabs().openFiles({path});
        QCOMPARE(d.window->tabs().count(), 1);
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "Options from the file: “Ask with HEAD”.");
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.shown(ColumnId::Verdict) + d.shown(ColumnId::Change), QStringList({"Mismatch", "Same"}));
        QCOMPARE(RunFile::at(path)->runNumbers()->size(), 12);

        saveRun(path, listOf({server.url("/new")}));
        WindowDriver::press(Qt::Key_F5);
        QTRY_COMPARE(d.shown(ColumnId::Url), QStringList{server.url("/new")});
        QVERIFY(d.waitForResults());
        VERIFY_CONTAINS(d.tab().errorBar().text(), "changed by another program");
        QCOMPARE(d.tab().list().text(), server.url("/new") + '\n');

        WindowDriver::press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(d.answerFileDialog("nightly.batchfetch"),
                        "does not write its results as .batchfetch");
    }

    void aFileNamedAtTheStartUsesItsRestoredTab()
    {
        WindowDriver d;
        const QString path = d.folder.filePath("nightly.batchfetch");
        saveRun(path, listOf({"htp://typo"}));
        d.window->tabs().openFiles({path});
        QVERIFY(d.waitForResults());
        d.window.reset();
        d.window = std::make_unique<ui::MainWindow>(d.workspace, d.folder.filePath("state"));
        d.window->tabs().openFiles({path});
        QCOMPARE(d.window->tabs().count(), 1);
        QVERIFY(d.waitForResults());
    }

    void aRunAddedByTheCommandIsShownWithTheSameList()
    {
        StubServer server;
        const WindowDriver d;
        const QString list = "owner,url\nme," + server.script("/", {response(200), response(404)});
        const QString listPath = writeFile(d.folder.filePath("links.csv"), list.toUtf8());
        d.window->tabs().openFiles({listPath});
        QVERIFY(d.fetchOnceMore());
        WindowDriver::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(d.answerFileDialog("nightly"), "Saved as");

        saveRun(d.folder.filePath("nightly.batchfetch"), listOf({list}));
        d.window->tabs().openFiles({d.folder.filePath("nightly.batchfetch")});
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList{"Broken"});
        QVERIFY(d.waitForResults());
        QCOMPARE(d.cards("History").size(), 2);
        QCOMPARE(d.tab().list().origin().paths, QStringList{listPath});
    }

    void aTabDoesNotAdoptARefusedFile()
    {
        StubServer server;
        const WindowDriver d;
        const QString path = writeFile(d.folder.filePath("notes.batchfetch"), "my notes");
        d.window->tabs().openFiles({path});
        QTRY_VERIFY(d.tab().errorBar().text().contains("not a BatchFetch run file"));
        QCOMPARE(d.tab().title(), "New list");
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        QCOMPARE(readFile(path), "my notes");
    }

    void aKeyPressedWhileAFileOpensDropsNeitherItsListNorItsOptions()
    {
        StubServer server;
        const WindowDriver d;
        const QString path = d.folder.filePath("night.batchfetch");
        saveRun(path, listOf({server.url()}), {{"retries", {"3"}}});
        d.window->tabs().openFiles({path});
        QVERIFY(!d.tab().can(ui::Command::Fetch));
        QTest::keyClick(d.window->windowHandle(), Qt::Key_X);
        QVERIFY(d.waitForResults());
        QCOMPARE(d.tab().list().text().trimmed(), server.url());
        QCOMPARE(QApplication::focusWidget(), &d.view());
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.table().rows.info().settings.values.value("retries"), QStringList{"3"});
    }

    void shownRowsAreRemovedIfTheRestOfTheirFileIsDamaged()
    {
        StubServer server;
        const WindowDriver d;
        const QString path = d.folder.filePath("damaged.batchfetch");
        saveRun(path, listOf({server.url()}));
        QCOMPARE(runSql(path, "UPDATE list_rows SET cells = '['"), QStringList());
        d.window->tabs().openFiles({path});
        QSignalSpy replaced(&d.tab().runs(), &ui::TabRuns::replaced);
        QTRY_VERIFY(d.tab().errorBar().text().contains("damaged"));
        QCOMPARE(replaced.size(), 2);
        QCOMPARE(d.view().model()->rowCount(), 0);
        QCOMPARE(d.tab().title(), "New list");
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        QCOMPARE(runSql(path, "SELECT count(*) FROM runs"), QStringList{"1"});
    }

    void withNowhereToSaveItStillFetches()
    {
        StubServer server;
        WindowDriver d;
        QVERIFY(QDir(d.folder.filePath("state/runs")).removeRecursively());
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        VERIFY_CONTAINS(d.tab().errorBar().text(), "This run is not being saved.");
        d.workspace.confirmDiscardAfter = std::chrono::milliseconds(-1);
        answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!d.window->close());
        answerNextQuestion(QMessageBox::Discard);
        QVERIFY(d.window->close());
    }

    void itAsksBeforeDiscardingSlowResults()
    {
        StubServer server;
        WindowDriver d;
        d.workspace.confirmDiscardAfter = std::chrono::milliseconds(-1);
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        QVERIFY(d.fetchOnceMore());
        answerNextQuestion(QMessageBox::Save);
        d.window->tabs().closeTab(0);
        VERIFY_CONTAINS(d.exportAs("out.csv"), ",same,ok,200,");
        answerNextQuestion(QMessageBox::Discard);
        d.window->tabs().closeTab(0);
        QVERIFY(d.tab().isUnused());
    }

    void aQuickRunDoesNotHideASlowOne()
    {
        StubServer server;
        WindowDriver d;
        d.fetch({server.url("/hold")});
        QTRY_VERIFY(d.table().rows.elapsed() > std::chrono::milliseconds(300));
        server.release();
        QVERIFY(d.waitForResults());
        d.workspace.confirmDiscardAfter = std::chrono::milliseconds(300);
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.tab().runs().discardWarning(Discarding::Run), "");
        VERIFY_CONTAINS(d.tab().runs().discardWarning(Discarding::Tab), "took a while");
    }

    void aNewRunWarnsOfMissingSecrets()
    {
        StubServer server;
        WindowDriver d;
        d.type("Headers", "X-Key: secret");
        d.fetch({server.url(), server.url().replace("//", "//me:secret@")});
        QVERIFY(d.waitForResults());
        QVERIFY(d.window->close());
        d.open();
        QVERIFY(d.waitForResults());
        WindowDriver::press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(d.tab().errorBar().text().contains("This run used “Headers”"));
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Unchecked"}));
    }

    void aSecondWindowCanSaveWhatItDoesNotRemember()
    {
        StubServer server;
        WindowDriver d;
        const auto first = std::move(d.window);
        d.open();
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(automaticFiles(d), QStringList());
        WindowDriver::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(d.answerFileDialog("second.batchfetch"), "Saved as");
        QCOMPARE(*RunFile::at(d.folder.filePath("second.batchfetch"))->runNumbers(), QList({1, 2}));
    }
};

BATCHFETCH_TEST(SavedTabsTest)
#include "tst_saved_tabs.moc"
