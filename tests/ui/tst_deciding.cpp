#include "checks.h"
#include "pages.h"
#include "results/replace_dialog.h"
#include "results/update_dialog.h"
#include "window_driver.h"

#include <QCheckBox>
#include <QDesktopServices>
#include <QInputDialog>
#include <QTreeWidget>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

class DecidingTest : public TestCase {
    Q_OBJECT

    QStringList m_opened;

    static void answer(QWidget *dialog, const QString &text)
    {
        auto *field = dialog->findChild<QLineEdit *>();
        field->selectAll();
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
    }

public Q_SLOTS:
    void browse(const QUrl &url) { m_opened.append(url.toString()); }

protected:
    void setUp() override
    {
        m_opened.clear();
        for (const char *scheme : {"http", "https"})
            QDesktopServices::setUrlHandler(scheme, this, "browse");
    }

private Q_SLOTS:
    void cleanup()
    {
        for (const char *scheme : {"http", "https"})
            QDesktopServices::unsetUrlHandler(scheme);
    }

    void rowsAreGoneThroughByKeyboard()
    {
        StubServer server;
        server.handle("/shut", [](const Request &) { return response(403); });
        WindowDriver d;
        d.fetch({server.url("/shut1#a"), server.url(), server.url("/shut2"), server.url("/shut3"),
                 server.url("/shut4")});
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"Unsure", "OK", "Unsure", "Unsure", "Unsure"}));
        QVERIFY(d.waitForResults());
        WindowDriver::press(Qt::Key_O);
        QCOMPARE(d.view().currentRow(), 2);
        WindowDriver::press(Qt::Key_W);
        QCOMPARE(m_opened, QStringList({server.url("/shut1#a"),
                                        "https://web.archive.org/web/" + server.url("/shut2")}));

        // None of these waits until the one before has been saved.
        WindowDriver::press(Qt::Key_A, Qt::ShiftModifier);
        WindowDriver::press(Qt::Key_A);
        WindowDriver::press(Qt::Key_A);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "OK", "OK", "OK", "Unsure"}));
        QCOMPARE(d.view().currentRow(), 4);
        WindowDriver::press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(d.shown(ColumnId::Verdict).count("Unsure"), 2);

        WindowDriver::press(Qt::Key_N);
        answer(openDialog<QInputDialog>(), "Ask Ann");
        QTRY_VERIFY(d.shown(ColumnId::Message).last().startsWith("Note: “Ask Ann”."));
        d.window->close();
        d.open();
        QVERIFY(d.waitForResults() && d.fetchOnceMore());
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "OK", "OK", "Unsure", "Unsure"}));
        d.clickRow(0);
        WindowDriver::press(Qt::Key_Delete);
        QTRY_COMPARE(d.shown(ColumnId::Verdict).first(), "Unsure");
        VERIFY_CONTAINS(d.tab().runs().discardWarning(Discarding::Tab), "your decisions");
    }

    void aWholeGroupIsAccepted()
    {
        StubServer server;
        server.handle("/shut", [](const Request &) { return response(403); });
        const WindowDriver d;
        d.fetch(server.urls("/shut", 3) << server.script("/gone", {response(404)}));
        QTRY_COMPARE(d.cards("Summary"), QStringList({"1 page is missing", "3 pages refuse access"}));
        QVERIFY(d.waitForResults());
        d.clickRow(3);
        d.clickCard("Summary", 1);
        QTRY_COMPARE(d.shown(ColumnId::Verdict).size(), 3);
        d.clickRow(2);
        WindowDriver::press(Qt::Key_A);
        QTRY_COMPARE(d.shown(ColumnId::Verdict).size(), 2);
        QVERIFY(!d.tab().can(Command::Accept));
        WindowDriver::press(Qt::Key_M, Qt::ControlModifier);
        click(d.tab(), "Checks");
        WindowDriver::press(Qt::Key_A);
        QVERIFY(!d.tab().runs().isDeciding());
        click(d.tab(), "Accept (A)");
        QTRY_COMPARE(d.cards("Summary"),
                     QStringList({"1 page is missing", "Decided", "3 links were accepted"}));
        QTRY_COMPARE(d.shown(ColumnId::Verdict).size(), 4);
    }

    void decisionsApplyToAnotherListOfTheTab()
    {
        StubServer server;
        const WindowDriver d;
        const QString shut = server.script("/shut", {response(403)});
        d.fetch({shut});
        QVERIFY(d.waitForResults());
        d.clickRow(0);
        WindowDriver::press(Qt::Key_A);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList{"OK"});
        writeFile(d.folder.filePath("next.txt"), QString(server.url() + '\n' + shut).toUtf8());
        WindowDriver::press(Qt::Key_O, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(d.chooseFile("next.txt") && d.fetchOnceMore());
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList(2, "OK"));
    }

    void aReviewedListComesBack()
    {
        StubServer server;
        server.handle("/gone", [](const Request &) { return response(404); });
        server.handle("/shop/", [](const Request &) { return redirect(301, "/offers"); });
        server.script("/tea", {html(pageOf("Green tea"))});
        server.script("/old", {redirect(301, "/new")});
        const WindowDriver d;
        const auto table = [&](const QString &text) { return QString(text).replace("@", server.url()); };
        d.window->tabs().openFiles({writeFile(
            d.folder.filePath("links.csv"),
            table("url,n\n@gone,1\n@old,2\n@shop/kettle,3\n@shop/mixer,4\n@shop/pan,5\n").toUtf8())});
        QVERIFY(d.fetchOnceMore());
        d.clickRow(0);
        WindowDriver::press(Qt::Key_R);
        auto *replace = openDialog<ReplaceDialog>();
        answer(replace, "/gone-too");
        QTRY_VERIFY(replace->replacement().doubt.contains("404"));
        QVERIFY(replace->isVisible());
        answer(replace, "/tea");
        QTRY_VERIFY(d.tab().noticeBar().text().contains("Its title is “Green tea”"));

        d.activate();
        WindowDriver::press(Qt::Key_U, Qt::ControlModifier);
        auto *review = openDialog<UpdateDialog>();
        const auto *tree = named<QTreeWidget>(*review, "Replacements");
        QCOMPARE(tree->topLevelItemCount(), 3);
        QCOMPARE(tree->topLevelItem(0)->checkState(0), Qt::Unchecked);
        VERIFY_CONTAINS(tree->topLevelItem(0)->child(1)->text(3), "Several different pages");
        QCOMPARE(tree->topLevelItem(1)->text(2), "Green tea");
        tree->topLevelItem(0)->child(1)->setCheckState(0, Qt::Checked);
        tree->topLevelItem(2)->setCheckState(0, Qt::Unchecked);
        named<QCheckBox>(*review, "Add the results to the list")->click();
        review->accept();
        const QStringList lines = d.exportAs("new.csv").split('\n');
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "with 2 URLs replaced. Left 2 links: Several");
        VERIFY_CONTAINS(d.tab().noticeBar().text(), "Left 1 link: You chose to keep");
        QCOMPARE(lines.mid(0, 3).join('\n'),
                 table("url,n,Link check,Link note\n@tea,1,replaced,@gone\n@old,2,redirected,It redirects "
                       "permanently to @new"));
        QCOMPARE(lines[4], table("@offers,4,replaced,@shop/mixer"));

        QTRY_VERIFY(d.tab().can(Command::Fetch));
        QVERIFY(d.fetchOnceMore());
        WindowDriver::press(Qt::Key_U, Qt::ControlModifier);
        review = openDialog<UpdateDialog>();
        QString ticks;
        for (const Move &move : review->moves())
            ticks += move.isChosen ? 'x' : '-';
        QCOMPARE(ticks, "x--x-");
        QVERIFY(review->annotates());
    }
};

BATCHFETCH_TEST(DecidingTest)
#include "tst_deciding.moc"
