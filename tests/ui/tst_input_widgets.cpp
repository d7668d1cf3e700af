#include "checks.h"
#include "common/background.h"
#include "files.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "input/paste_box.h"
#include "this_system.h"
#include "window_driver.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>
#include <QToolButton>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

namespace {

QString summaryOf(const ListPanel &panel)
{
    return panel.findChild<QLabel *>({}, Qt::FindDirectChildrenOnly)->text();
}

} // namespace

class InputWidgetsTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void theDescriptionFollowsTheText()
    {
        ListPanel panel;
        panel.show();
        paste(named(panel, "URLs"), "Links\na.test\nb.test/1\nb.test/2\noops");
        QTRY_COMPARE(summaryOf(panel), "4 URLs on 2 hosts, 1 invalid. Skipped 1 line with no URL.");
        QVERIFY(!named(panel, "URL column")->isVisible());
    }

    void pickersChooseColumnsAndABase()
    {
        ListPanel panel;
        panel.show();
        paste(named(panel, "URLs"), "old\tnew\tnote\n/a\t/b\tno\u00a0break");
        QTRY_VERIFY(named(panel, "Base URL")->isVisible());
        QTest::keyClicks(named(panel, "Base URL"), "https://x.test");
        QTRY_COMPARE(panel.parsedList().list->urls(), QStringList{"https://x.test/a"});
        QCOMPARE(panel.parsedList().list->cells.cell(0, 1), u"no\u00a0break");

        QTest::keyClick(named(panel, "Expected URL"), Qt::Key_N);
        QTRY_COMPARE(panel.parsedList().list->expectUrlColumn, 0);
        QTest::keyClick(named(panel, "URL column"), Qt::Key_Down);
        QTRY_COMPARE(panel.parsedList().list->urls(), QStringList{"https://x.test/b"});

        QTest::keyClick(named(panel, "URLs"), Qt::Key_A, Qt::ControlModifier);
        paste(named(panel, "URLs"), "http://plain.test/,x");
        QTRY_COMPARE(panel.parsedList().list->urls(), QStringList{"http://plain.test/,x"});
        QTest::keyClick(named(panel, "Read as a table"), Qt::Key_Space);
        QTRY_COMPARE(panel.parsedList().list->urls(), QStringList{"http://plain.test/"});
    }

    void oldAndNewColumnsAreOfferedAsARedirectMap()
    {
        ListPanel panel;
        panel.show();
        paste(named(panel, "URLs"), "New,Old,Code\nhttps://x.test/b,https://x.test/a,301");
        QTRY_VERIFY(named(panel, "Check as a redirect map")->isVisible());
        click(panel, "Check as a redirect map");
        QTRY_COMPARE(panel.parsedList().list->urls(), QStringList{"https://x.test/a"});
        QCOMPARE(panel.parsedList().list->expectUrlColumn, 0);
        QCOMPARE(panel.parsedList().list->expectStatusColumn, 1);
        QVERIFY(!named(panel, "Check as a redirect map")->isVisible());
    }

    void aFileThatDidNotDecodeOffersEncodings()
    {
        const QTemporaryDir folder;
        ListPanel panel;
        panel.show();
        panel.openFiles({writeFile(folder.filePath("old.txt"), "a.test/th\xe9\n")});
        QTRY_VERIFY(named(panel, "Encoding")->isVisible());
        VERIFY_CONTAINS(summaryOf(panel), "line 1 reads: “a.test/thé”");
        QCOMPARE(panel.text(), "");
        click(panel, "Read as Windows-1252");
        QTRY_COMPARE(panel.parsedList().list->urls(), QStringList{"a.test/thé"});

        QSignalSpy failed(&panel, &ListPanel::failed);
        panel.openFiles({writeFile(folder.filePath("book.xlsx"), "PK\x03\x04")});
        QTRY_COMPARE(failed.size(), 1);
        QCOMPARE(panel.text(), "a.test/thé\n");

        QTest::keyClick(named(panel, "URLs"), Qt::Key_A, Qt::ControlModifier);
        paste(named(panel, "URLs"), "b.test");
        QCOMPARE(panel.choices().fileName, "");
    }

    void aSlowLoadNeverReplacesALaterList_data()
    {
        QTest::addColumn<QString>("fileName");
        QTest::newRow("opened") << "quick.txt";
        QTest::newRow("pasted") << "";
    }
    void aSlowLoadNeverReplacesALaterList()
    {
        SKIP_ON_WINDOWS("Windows has no FIFO, which plays a slow file.");
        QFETCH(QString, fileName);
        const QTemporaryDir folder;
        const QString slow = folder.filePath("slow.txt");
        QCOMPARE(QProcess::execute("mkfifo", {slow}), 0);
        ListPanel panel;
        panel.openFiles({slow});
        if (fileName.isEmpty())
            paste(named(panel, "URLs"), "quick.test");
        else
            panel.openFiles({writeFile(folder.filePath(fileName), "quick.test")});
        const bool quickCameFirst = QTest::qWaitFor([&] { return panel.text() == "quick.test"; });
        writeFile(slow, "slow.test");
        QVERIFY(quickCameFirst);
        backgroundPool().waitForDone();
        QCoreApplication::processEvents();
        QCOMPARE(panel.text(), "quick.test");
        QCOMPARE(panel.choices().fileName, fileName);
    }

    void aHugePasteIsKeptInFull()
    {
        PasteBox box;
        QTest::keyClicks(&box, "first ");
        const QString huge = QString("a.test\n").repeated(20'000);
        paste(&box, huge);
        QVERIFY(box.isTruncated());
        QTest::keyClicks(&box, "x");
        paste(&box, "last");
        QCOMPARE(box.text(), "first " + huge + "\nlast");
        QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(&box, Qt::Key_Delete);
        QTest::keyClicks(&box, "new");
        QCOMPARE(box.text(), "new");
    }

    void optionsAreCheckedAsTheyAreTyped()
    {
        QWidget parent;
        OptionsForm form(&parent);
        parent.show();
        for (const Setting &setting : allSettings())
            QVERIFY(!named(parent, setting.label)->isVisible());
        QTest::keyClicks(named(parent, "Concurrency"), "300");
        QCOMPARE(form.problem(), "“Concurrency” must be a whole number from 1 to 256, not “300”.");
        QTest::keyClick(named(parent, "Concurrency"), Qt::Key_Backspace);
        QCOMPARE(form.problem(), "");
        form.setListCounts({.hosts = 1});
        QCOMPARE(named<QLineEdit>(parent, "Per host")->placeholderText(), "30");

        click(parent, "Access");
        QVERIFY(named(parent, "Headers")->isVisible());
        paste(named(parent, "Headers"), "A: 1\n\nB: 2");
        QTest::keyClick(named(parent, "Ask with HEAD"), Qt::Key_Space);
        QCOMPARE(form.settings(),
                 Settings({{"concurrency", {"30"}}, {"header", {"A: 1", "B: 2"}}, {"head", {""}}}));
        QCOMPARE(named<QToolButton>(parent, "Pace")->toolTip(),
                 "Set: Concurrency; Ask with HEAD\nOff: Be patient");
        QCOMPARE(named<QToolButton>(parent, "Access")->toolTip(), "Set: Headers");
    }
};

BATCHFETCH_TEST(InputWidgetsTest)
#include "tst_input_widgets.moc"
