#include "checks.h"
#include "common/widgets.h"
#include "files.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "results/column_header.h"
#include "this_system.h"
#include "window/saved_state.h"
#include "window_driver.h"

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

class StateTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void everythingButSecretsSurvivesACrash()
    {
        WindowDriver d;
        const QString file = d.folder.filePath("state/state.json");
        d.type("URLs", "http://me:secret@a.test/");
        d.type("Timeout", "2.5");
        d.type("Login: Name", "me");
        d.type("Login: Password", "secret");
        d.type("Headers", "X-Key: secret");
        d.type("Proxy", "http://me:secret@proxy.test:1");
        d.view().columnHeader().resizeSection(1, 123);
        WindowDriver::press(Qt::Key_T, Qt::ControlModifier);
        d.type("URLs", "second.test");
        QTRY_VERIFY(readFile(file).contains("second.test"));
        QVERIFY(!readFile(file).contains("secret"));
        // On Windows a file has its folder's permissions.
        QVERIFY(isPrivate(isWindows ? QFileInfo(file).path() : file));

        d.open();
        QCOMPARE(d.tab().list().text(), "second.test");
        d.window->tabs().setCurrentIndex(0);
        QCOMPARE(d.tab().list().text(), "http://me:***@a.test/");
        QCOMPARE(d.tab().options().settings(),
                 withDefaults({{"timeout", {"2.5"}}, {"proxy", {"http://proxy.test:1"}}}));
        QCOMPARE(d.view().columnWidth(1), 123);
    }

    /// The files of this test and the next must open in every later release.
    void formatVersion1Opens()
    {
        const auto state = stateFromJson(readFile(QFINDTESTDATA("state_v1.json")));
        QVERIFY(state);
        const TabState tab{"old,new,code\n/a,/b,301",
                           {"map.csv", {"old"}, "new", "code", {}, {}, "https://x.test", true},
                           {{"head", {""}}, {"retries", {"2"}}},
                           {{"url", 200, false}, {"status", 50, true}},
                           "list",
                           "details"};
        QVERIFY(*state == (SavedState{"geometry", 1, {tab, {}}}));
        QVERIFY(*stateFromJson(toJson(*state)) == *state);
    }

    void aStateWrittenByVersion1OpensCompletely()
    {
        WindowDriver d;
        writeFile(d.folder.filePath("state/state.json"),
                  readFile(QFINDTESTDATA("state_written_by_1_0.json")));
        d.open();
        QCOMPARE(d.tab().title(), "links.txt");
        QCOMPARE(d.tab().list().text(), "https://me:***@example.com/\nexample.org/a\n");
        d.window->tabs().setCurrentIndex(0);
        QTRY_COMPARE(d.tab().list().parsedList().list->rows.size(), 2);
        const RunList &list = *d.tab().list().parsedList().list;
        QCOMPARE(list.rows[1].url, "https://staging.example.com/zoë");
        QCOMPARE(list.columnNames.value(list.expectUrlColumn) +
                     list.columnNames.value(list.expectStatusColumn),
                 "newcode");
        QCOMPARE(d.tab().options().settings(), Settings({{"concurrency", {"4"}}, {"timeout", {"2.5"}}}));
        QCOMPARE(d.view().columnHeader().visibleColumns().at(1), d.table().positionOf(ColumnId::Status));
        QCOMPARE(d.view().columnWidth(d.table().positionOf(ColumnId::Url)), 215);
        QVERIFY(d.tab().list().height() >
                d.window->tabs().widget(1)->findChild<ListPanel *>()->minimumSizeHint().height());
        QCOMPARE(d.tab().errorBar().text() + d.tab().noticeBar().text(), "");
    }

    void aFileThatCannotBeUsedIsKept_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("damaged") << QByteArray("{'version': 1, 'tabs': [").replace('\'', '"');
        QTest::newRow("newer") << QByteArray("{'version': 2, 'tabs': []}").replace('\'', '"');
    }
    void aFileThatCannotBeUsedIsKept()
    {
        QFETCH(QByteArray, content);
        WindowDriver d;
        writeFile(d.folder.filePath("state/state.json"), content);
        d.open();
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "They are kept in");
        d.window->close();
        const QFileInfoList kept = QDir(d.folder.filePath("state")).entryInfoList({"state.json.2*"});
        QCOMPARE(readFile(kept.value(0).filePath()), content);
    }

    void aSecondWindowLeavesTheFirstOnesListsAlone()
    {
        WindowDriver d;
        d.type("URLs", "first.test");
        d.window->close();
        MainWindow second(d.workspace, d.folder.filePath("state"));
        VERIFY_CONTAINS(second.tabs().currentTab().noticeBar().text(), "Another BatchFetch window");
        second.close();
        QVERIFY(readFile(d.folder.filePath("state/state.json")).contains("first.test"));
    }
};

BATCHFETCH_TEST(StateTest)
#include "tst_state.moc"
