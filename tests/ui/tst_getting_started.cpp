#include "checks.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "sitemaps.h"
#include "stub_server.h"
#include "window_driver.h"
#include "workbooks.h"

#include <QComboBox>
#include <QScopeGuard>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

class GettingStartedTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void theEmptyScreenOffersAnExampleAndRecentFiles()
    {
        WindowDriver d;
        click(d.tab(), "Try an example");
        QTRY_COMPARE(d.tab().list().parsedList().list->rows.size(), 7);
        QVERIFY(!d.tab().currentRun().isRunning() && !named(d.tab(), "Open a file…")->isVisible());
        d.window->tabs().openFiles({writeFile(d.folder.filePath("mine.txt"), "a.test"),
                                    d.folder.filePath("gone.txt"),
                                    writeFile(d.folder.filePath("bad.xlsx"), "PK\x03\x04")});
        QTRY_VERIFY(!d.workspace.recentFiles.paths().isEmpty() && !d.tab().errorBar().text().isEmpty());
        d.window->close();

        d.workspace.recentFiles.setPaths({});
        d.open();
        QCOMPARE(d.workspace.recentFiles.paths(), QStringList{d.folder.filePath("mine.txt")});
        d.window->tabs().newTab();
        click(d.tab(), "Open mine.txt");
        QTRY_COMPARE(d.tab().list().text(), "a.test");
    }

    void aJobSetsItsOptionsAndReadsItsList()
    {
        StubServer server;
        const WindowDriver d;
        click(d.tab(), "Check a migration");
        paste(named(d.tab(), "URLs"), "old,new\nhttp://a.test/a,/b");
        QTRY_COMPARE(d.tab().options().settings(),
                     withDefaults({{"expect-indexable", {""}}, {"expect-permanent", {""}}}));
        QCOMPARE(d.tab().list().choices().expectUrlColumn, "new");

        click(d.tab(), "Audit a sitemap");
        QCOMPARE(d.tab().options().settings(),
                 withDefaults({{"expect-indexable", {""}}, {"expect-max-hops", {"0"}}}));
        d.fetch({server.script("/sitemap.xml", {response(200, urlset(server.urls("/page", 2)))})});
        QTRY_COMPARE(d.shown(ColumnId::Url), server.urls("/page", 2));
    }

    void optionsHaveUnitsAndParts()
    {
        const WindowDriver d;
        const QRect fetch = named(d.tab(), "Pace")->geometry();
        d.type("Read at most", "1.5");
        d.type("Login: Name", "me");
        d.type("Login: Password", " a:b");
        d.type("Test on staging: Host", "shop.test");
        d.type("Test on staging: Address", "192.0.2.7");
        Settings typed = withDefaults(
            {{"max-bytes", {"1572864"}}, {"user", {"me: a:b"}}, {"staging", {"shop.test=192.0.2.7"}}});
        QCOMPARE(d.tab().options().settings(), typed);
        QCoreApplication::processEvents();
        QCOMPARE(named(d.tab(), "Pace")->geometry(), fetch);

        typed.insert("connect-to", {"[::1]:80:[::2]:81", "::b.test:"});
        d.tab().options().setSettings(typed);
        QCOMPARE(d.tab().options().settings(), typed);
        QCOMPARE(named<QLineEdit>(d.tab(), "Connect to: To host")->text(), "[::2]");
        QCOMPARE(named<QComboBox>(d.tab(), "Unit of Read at most")->currentText(), "KiB");
    }

    void aShortListFitsASmallScreen()
    {
        StubServer server;
        const WindowDriver d;
        d.window->resize(1272, 680);
        d.fetch({server.script("/old", {redirect(302, "/new")}), server.script("/gone", {response(404)}),
                 "mailto:a@x.test"});
        QTRY_COMPARE(d.shown(ColumnId::Status), QStringList({"302 → 200", "404", ""}));
        VERIFY_CONTAINS(d.tab().list().description(), "2 URLs on 1 host, and 1 row without a web link.");
        QTRY_COMPARE(d.view().horizontalScrollBar()->maximum(), 0);
        d.clickRow(0);
        click(d.tab(), "Checks");
        QCoreApplication::processEvents();
        QVERIFY(d.view().viewport()->height() >= 12 * d.view().rowHeight(0));
    }

    void theListCollapsesAndExpands()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({server.url()});
        QVERIFY(d.waitForResults() && !d.tab().list().isVisible());
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Results");
        WindowDriver::press(Qt::Key_L, Qt::ControlModifier);
        QVERIFY(d.tab().list().isVisible());
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "URLs");
        WindowDriver::press(Qt::Key_L, Qt::ControlModifier);
        QVERIFY(!d.tab().list().isVisible());
        click(d.tab(), "Show or hide the list");
        QVERIFY(d.tab().list().isVisible());
    }

    void tabReachesEveryControl()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({"url,owner", server.script("/", {response(404)}) + ",me"});
        QVERIFY(d.waitForResults() && d.fetchOnceMore());
        QStringList reached;
        for (int presses = 0; presses < 40; ++presses) {
            WindowDriver::press(Qt::Key_Tab);
            reached.append(QApplication::focusWidget()->accessibleName());
        }
        for (const char *name :
             {"Show or hide the list", "Pace", "Fetch", "Show rows that are broken", "Show rows that broke",
              "Filter rows", "By cause", "Summary", "Results", "Export…"})
            QVERIFY2(reached.contains(name), name);
    }

    void nothingPushesTheWindowOffASmallScreen()
    {
        StubServer server;
        const WindowDriver d;
        d.window->resize(1272, 680);
        const QByteArray book =
            zipOf(workbookParts({{"Redirects of the shop", rowOfTexts("old|new") + rowOfTexts("/a|/b")},
                                 {"Notes", rowOfTexts("a")}}));
        d.window->tabs().openFiles({writeFile(d.folder.filePath("map.xlsx"), book)});
        click(d.tab(), "Fetch");
        QTRY_VERIFY(d.tab().errorBar().text().contains("Base URL"));
        d.type("Base URL", server.url());
        QVERIFY(d.fetchOnceMore() && d.fetchOnceMore());
        d.clickRow(0);
        WindowDriver::press(Qt::Key_L, Qt::ControlModifier);
        d.type("Base URL", "http://other.test");
        click(d.tab(), "Checks");
        d.type("Redirects, at most", "none");
        QTRY_VERIFY(d.tab().noticeBar().text().contains("before your change"));
        QCoreApplication::processEvents();
        QCOMPARE(d.window->size(), QSize(1272, 680));
    }

    void escapeClosesTheOptionsAndNotTheRun()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({server.url("/hold")});
        QTRY_COMPARE(server.active(), 1);
        for (const char *group : {"Pace", "Checks", "Access"}) {
            click(d.tab(), group);
            const QWidget *field = QApplication::focusWidget();
            WindowDriver::press(Qt::Key_Escape);
            QVERIFY(!field->isVisible());
        }
        server.release();
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList{"OK"});
    }

    void anErrorIsClearedWhenItsCauseIsFixed()
    {
        const WindowDriver d;
        d.fetch({});
        QTRY_VERIFY(d.tab().errorBar().text().contains("no URLs yet"));
        d.window->tabs().openFiles({writeFile(d.folder.filePath("bad.xlsx"), "PK\x03\x04")});
        QTRY_VERIFY(d.tab().errorBar().text().contains("damaged"));
        d.window->tabs().openFiles({writeFile(d.folder.filePath("good.txt"), "a.test\nb.test")});
        QTRY_COMPARE(d.tab().errorBar().text(), "");

        d.type("Retries", "many");
        d.type("URLs", "a.test");
        VERIFY_CONTAINS(d.tab().errorBar().text(), "“Retries”");
        d.type("Retries", {});
        QCOMPARE(d.tab().errorBar().text(), "");
    }

    void placeholdersAreReadableInADarkPalette()
    {
        const WindowDriver d;
        const auto restore =
            qScopeGuard([light = QApplication::palette()] { QApplication::setPalette(light); });
        QPalette dark(QColor(0x303030), QColor(0x303030));
        dark.setColor(QPalette::PlaceholderText, Qt::black);
        QApplication::setPalette(dark);
        for (const char *name : {"URLs", "Timeout", "Filter rows"}) {
            QTRY_VERIFY(named(d.tab(), name)->palette().color(QPalette::Base).lightness() < 60);
            QVERIFY(named(d.tab(), name)->palette().color(QPalette::PlaceholderText).lightness() > 200);
        }
    }

    void tabsOfOneHostGetDistinctTitles()
    {
        const WindowDriver d;
        TabWidget &tabs = d.window->tabs();
        for (const char *url : {"a.test/blog/1", "a.test/shop", "a.test/shop"}) {
            d.type("URLs", url);
            tabs.newTab();
        }
        const auto names = [&] { return QStringList{tabs.tabText(0), tabs.tabText(1), tabs.tabText(2)}; };
        QTRY_COMPARE(names(), QStringList({"a.test/blog/1", "a.test/shop", "a.test/shop (2)"}));
        tabs.closeTab(1);
        tabs.closeTab(1);
        QCOMPARE(tabs.tabText(0), "a.test");
    }

    void theWindowHasItsIcon() { QVERIFY(!WindowDriver().window->windowIcon().pixmap(32).isNull()); }

    void helpHasTheManualAndTheKeys()
    {
        const WindowDriver d;
        WindowDriver::press(Qt::Key_F1);
        auto *manual = named<QTextBrowser>(*d.window, "Manual");
        VERIFY_CONTAINS(manual->toPlainText(), "Check a migration");
        Q_EMIT manual->anchorClicked(QUrl("results.md#causes"));
        VERIFY_CONTAINS(manual->toPlainText(), "too-many-redirects");
        QTRY_VERIFY(manual->verticalScrollBar()->value() > 0);
        manual->window()->close();

        d.activate();
        WindowDriver::press(Qt::Key_F1, Qt::ShiftModifier);
        const auto found =
            named<QTreeWidget>(*d.window, "Keys")->findItems("Copy as Command", Qt::MatchRecursive);
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.first()->text(1), "Ctrl+Shift+C");
    }
};

BATCHFETCH_TEST(GettingStartedTest)
#include "tst_getting_started.moc"
