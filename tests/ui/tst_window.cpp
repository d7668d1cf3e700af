#include "certificates.h"
#include "checks.h"
#include "common/widgets.h"
#include "files.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "pages.h"
#include "results/column_dialog.h"
#include "results/details_pane.h"
#include "results/exporter.h"
#include "system/process.h"
#include "this_system.h"
#include "window_driver.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTextEdit>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

class WindowTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void pasteFetchExport()
    {
        StubServer server;
        const WindowDriver d;
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "URLs");
        d.type("Concurrency", "1");
        d.fetch({server.url("/hold"), server.script("/missing", {response(404)})});
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"Running", "Waiting"}));
        server.release();
        QVERIFY(d.waitForResults());
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Broken"}));

        d.clickHeading(ColumnId::Verdict);
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"2", "1"}));
        click(d.tab(), "Show rows that are broken");
        named(d.tab(), "Filter rows")->setFocus();
        WindowDriver::press(Qt::Key_E, Qt::ControlModifier);
        const QStringList all = d.exportAs("all.csv").split("\r\n");
        QCOMPARE(all.size(), 4);
        QVERIFY(all[0].startsWith(QLatin1String("\xef\xbb\xbfindex,url,verdict")));
        VERIFY_CONTAINS(all[1], "1," + server.url("/hold") + ",ok,response,200");

        d.view().showColumn(d.table().positionOf(ColumnId::Cause));
        click(d.tab(), "Export shown rows…");
        const QString shown = d.exportAs("broken.jsonl");
        QVERIFY2(shown.startsWith("{\"index\":2,") && shown.count('\n') == 1, qPrintable(shown));
        VERIFY_CONTAINS(shown, R"("cause":"status")");
    }

    void exportStartsOnCsvAndRemembersTheFormat()
    {
        StubServer server;
        WindowDriver d;
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        WindowDriver::press(Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(openDialog<QFileDialog>()->defaultSuffix(), "csv");
        QVERIFY(d.exportAs("out.xlsx").startsWith("PK"));
        WindowDriver::press(Qt::Key_P, Qt::ControlModifier);
        VERIFY_CONTAINS(d.answerFileDialog("report"), "report.html");
        VERIFY_CONTAINS(readFile(d.folder.filePath("report.html")), "No problem was found in 1 link.");
        d.window->close();

        d.workspace.exportFileType.clear();
        d.open();
        QVERIFY(d.waitForResults());
        d.tab().execute(Command::ChooseExportColumns);
        auto *columns = openDialog<ColumnDialog>();
        named<QListWidget>(*columns, "Columns to export")->item(0)->setCheckState(Qt::Unchecked);
        columns->accept();
        d.tab().execute(Command::ExportAll);
        QCOMPARE(openDialog<QFileDialog>()->defaultSuffix(), "xlsx");
        QVERIFY(d.exportAs("out.csv").mid(3).startsWith("url,verdict,"));
    }

    void fetchReadsAChangedFileAgain()
    {
        StubServer server;
        const WindowDriver d;
        const QString path = writeFile(d.folder.filePath("links.txt"), server.url("/a").toUtf8());
        d.window->tabs().openFiles({path});
        QVERIFY(d.fetchOnceMore());
        writeFile(path, server.urls("/b", 2).join('\n').toUtf8());
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.shown(ColumnId::Url), server.urls("/b", 2));
        writeFile(path, server.url("/c").toUtf8());
        d.clickRow(0);
        WindowDriver::press(Qt::Key_F5, Qt::ShiftModifier);
        QTRY_VERIFY(d.hasResults() && d.tab().noticeBar().text().contains("before your change"));
        QFile::remove(path);
        WindowDriver::press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_VERIFY(d.tab().errorBar().text().contains("press Fetch once more"));
        QVERIFY(d.fetchOnceMore());
        QCOMPARE(d.shown(ColumnId::Url), QStringList{server.url("/c")});
    }

    void theCountsAgreeWithTheSummaryDuringFetchAgain()
    {
        StubServer server;
        const WindowDriver d;
        Reply held = response(200);
        held.held = true;
        d.fetch({server.script("/", {response(404), held})});
        QVERIFY(d.waitForResults());
        WindowDriver::press(Qt::Key_F5);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList{"Running"});
        QTRY_COMPARE(d.cards("Summary"), QStringList{"1 page is missing"});
        QCOMPARE(named<QAbstractButton>(d.tab(), "Show rows that are broken")->text(), "Broken 1");
        server.release();
        QTRY_COMPARE(named<QAbstractButton>(d.tab(), "Show rows that are broken")->text(), "Broken 0");
    }

    void pagesAreInspectedAndChecked()
    {
        StubServer server;
        const WindowDriver d;
        WindowDriver::press(Qt::Key_K, Qt::ControlModifier);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Inspect pages");
        paste(named(d.tab(), "Must not show the text"), "Sold out");
        QCOMPARE(named(d.tab(), "Checks")->accessibleDescription(), "Set: Must not show the text");
        d.fetch(
            {"url,owner",
             server.script("/a", {html(pageOf("&lt;b&gt;Tea from the high hills", "Green tea"))}) + ",Ann",
             server.script("/b", {html(pageOf("Page not found"))}) + ',',
             server.script("/c", {html("sold out")}) + ',', "mailto:a@x.test,"});
        QVERIFY(d.waitForResults());
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Unsure", "Mismatch", "Skipped"}));
        QCOMPARE(d.shown(ColumnId::PageTitle).first(), "<b>Tea from the high hills");
        const int title = d.table().positionOf(ColumnId::PageTitle);
        VERIFY_CONTAINS(d.view().model()->index(0, title).data(Qt::ToolTipRole).toString(), "&lt;b&gt;Tea");
        QCOMPARE(named<QAbstractButton>(d.tab(), "Fetch again")->text(), "Fetch again (2)");
        d.clickRow(0);
        QTRY_VERIFY(named<QTextEdit>(d.tab(), "About the row")
                        ->toPlainText()
                        .contains("Page title\t<b>Tea from the high hills\nHeading\tGreen tea"));
        WindowDriver::press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(d.exportAs("out.csv"), ",message,page_title,owner\r\n");

        WindowDriver::press(Qt::Key_T, Qt::ControlModifier);
        QCOMPARE(d.tab().options().settings(), defaultSettings());
    }

    void badInputIsAnInlineMessage()
    {
        StubServer server;
        const WindowDriver d;
        d.fetch({});
        QTRY_VERIFY(d.tab().errorBar().text().contains("no URLs yet"));
        d.type("Retries", "many");
        d.fetch({server.url()});
        QTRY_COMPARE(QApplication::focusWidget()->accessibleName(), "Retries");
        VERIFY_CONTAINS(d.tab().errorBar().text(), "“Retries” must be a whole number");
        d.type("Retries", {});
        QCOMPARE(d.tab().errorBar().text(), "");

        WindowDriver::press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_COMPARE(d.shown(ColumnId::FinalUrl), QStringList{server.url()});
        QCOMPARE(server.connectionsMade(), 0);
    }

    void aCorrectedCaFileIsReadAgain()
    {
        Certificates certificates;
        const StubServer server(1, certificates.make("server", {}));
        const WindowDriver d;
        const QString roots = writeFile(d.folder.filePath("roots.pem"), "not yet");
        d.type("CA certificates", roots);
        d.fetch({server.url()});
        QTRY_COMPARE(QApplication::focusWidget()->accessibleName(), "CA certificates");
        VERIFY_CONTAINS(d.tab().errorBar().text(), "contains no certificate");

        writeFile(roots, readFile(certificates.certificateFile("server")));
        WindowDriver::press(Qt::Key_Return, Qt::ControlModifier);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList{"OK"});
        QCOMPARE(d.tab().errorBar().text(), "");
    }

    void aCancelledBatchIsFinishedInPlace()
    {
        StubServer server;
        const WindowDriver d;
        d.type("Concurrency", "1");
        d.fetch({server.url("/first"), server.url("/hold"), server.url("/last")});
        QTRY_COMPARE(server.requests("/hold").size(), 1);
        WindowDriver::press(Qt::Key_F, Qt::ControlModifier);
        d.type("Filter rows", "x");
        WindowDriver::press(Qt::Key_Escape);
        QCOMPARE(named<QLineEdit>(d.tab(), "Filter rows")->text(), "");
        WindowDriver::press(Qt::Key_Escape);
        QCOMPARE(QApplication::focusWidget()->accessibleName(), "Filter rows");
        WindowDriver::press(Qt::Key_R, Qt::ControlModifier);
        WindowDriver::press(Qt::Key_Escape);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Unchecked", "Unchecked"}));
        QVERIFY(d.waitForResults());
        server.release();
        WindowDriver::press(Qt::Key_F5);
        QVERIFY(d.waitForResults());
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList(3, "OK"));
        QCOMPARE(server.requests("/first").size(), 1);

        d.clickRow(0);
        WindowDriver::press(Qt::Key_F5, Qt::ShiftModifier);
        QVERIFY(d.waitForResults());
        QCOMPARE(server.requests("/first").size(), 2);
        QCOMPARE(server.requests("/last").size(), 1);

        d.type("URLs", "changed.test");
        QTRY_VERIFY(d.tab().noticeBar().text().contains("before your change"));
    }

    void tabsRunSideBySideAndClosingStopsThem()
    {
        StubServer server;
        WindowDriver d;
        d.type("Login: Name", "me");
        d.type("Login: Password", "secret");
        d.fetch({server.url("/hold1")});
        WindowDriver::press(Qt::Key_T, Qt::ControlModifier);
        QCOMPARE(d.tab().options().settings(), defaultSettings());
        d.fetch({server.url("/hold2")});
        QTRY_COMPARE(server.active(), 2);
        WindowDriver::press(Qt::Key_W, Qt::ControlModifier);
        QTRY_COMPARE(server.active(), 1);
        QTest::keyClick(d.window.get(), Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(d.tab().list().text(), server.url("/hold2"));
        QVERIFY(d.window->close());
        d.window.reset();
        QTRY_COMPARE(server.connectionsOpen(), 0);
    }

    void aDroppedFileNeverOverwritesAList()
    {
        const WindowDriver d;
        d.type("URLs", "mine.test");
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(writeFile(d.folder.filePath("a&b.csv"), "theirs.test"))});
        QDragEnterEvent enter(QPoint(5, 5), Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(d.window.get(), &enter);
        QApplication::sendEvent(d.window.get(), &drop);
        QTRY_COMPARE(d.window->tabs().tabText(1), "a&&b.csv");
        QCOMPARE(d.tab().list().text(), "theirs.test");
        QCOMPARE(d.window->tabs().states().at(0).text, "mine.test");
    }

    void noTabInheritsAProxySilently()
    {
        const WindowDriver d;
        d.type("URLs", "mine.test");
        d.type("Timeout", "7");
        d.type("Proxy", "proxy.test:1");
        d.type("Resolve: Host", "a.test:80:127.0.0.1");
        d.window->tabs().openFiles({writeFile(d.folder.filePath("theirs.txt"), "theirs.test")});
        QCOMPARE(d.tab().options().settings(), withDefaults({{"timeout", {"7"}}}));

        d.window->tabs().setCurrentIndex(0);
        d.window->tabs().newTab();
        QCOMPARE(named<QLineEdit>(d.tab(), "Proxy")->text(), "proxy.test:1");
        QVERIFY(named(d.tab(), "Proxy")->isVisible());
    }

    void noTabInheritsACookieFile()
    {
        const WindowDriver d;
        d.type("Timeout", "7");
        d.type("Cookie file",
               writeFile(d.folder.filePath("cookies.txt"), "a.test\tFALSE\t/\tFALSE\t0\tid\t1\n"));
        QVERIFY(d.tab().options().settings().contains("cookies"));
        d.window->tabs().newTab();
        QCOMPARE(d.tab().options().settings(), withDefaults({{"timeout", {"7"}}}));
    }

    void aListThatIsOpenedInATabIsShown()
    {
        const StubServer server;
        const WindowDriver d;
        d.fetch({server.url()});
        QVERIFY(d.waitForResults());
        QVERIFY(!d.tab().list().isVisible());
        d.tab().openList(writeFile(d.folder.filePath("next.txt"), "next.test"));
        QTRY_COMPARE(d.tab().list().text(), "next.test");
        QVERIFY(d.tab().list().isVisible());
    }

    void aChildProcessKeepsTheUsersGlibSetting()
    {
        SKIP_ON_WINDOWS("Qt has no GLib on Windows.");
        QByteArray inherited = "not called";
        withUsersEnvironment([&] { inherited = qgetenv("QT_NO_GLIB"); });
        QCOMPARE(inherited, "");
        QCOMPARE(qgetenv("QT_NO_GLIB"), "1");
    }

    void aNewTabIsPatientAndSaysWhatItWaitsFor()
    {
        StubServer server;
        std::atomic<bool> isOpen = false;
        server.handle("/", [&](const Request &) { return response(isOpen ? 200 : 429); });
        const WindowDriver d;
        d.type("Connect to: Host", QString("::127.0.0.1:%1").arg(server.port()));
        d.type("Resolve: Host", "typo.test:80:127.0.0.1");
        d.fetch({"http://shop.test/"});
        QTRY_VERIFY(d.tab().runs().status().contains("shop.test is limiting us"));
        isOpen = true;
        QVERIFY(d.waitForResults());
        QCOMPARE(d.shown(ColumnId::Verdict), QStringList{"OK"});
        QTRY_VERIFY(d.tab().noticeBar().text().contains("No row used the mapping “typo.test"));
    }

    void anExportCoversOnlyTheResultsThatAreInIt_data()
    {
        QTest::addColumn<bool>("newRun");
        QTest::newRow("rows fetched again meanwhile") << false;
        QTest::newRow("a new run meanwhile") << true;
    }
    void anExportCoversOnlyTheResultsThatAreInIt()
    {
        QFETCH(bool, newRun);
        StubServer server;
        WindowDriver d;
        Reply held = response(404);
        held.held = true;
        d.fetch({server.script("/", {response(404), held})});
        QVERIFY(d.waitForResults());
        const ResultTable earlier = d.table();
        const auto isLosingWork = [&](const ResultTable &exported) {
            QSignalSpy succeeded(&d.tab().exporter(), &Exporter::exportedAllRows);
            d.tab().exporter().write(exported, {}, d.folder.filePath("out.csv"), {});
            succeeded.wait();
            answerNextQuestion(QMessageBox::Cancel);
            return !d.tab().mayDiscardResults(Discarding::Tab);
        };

        newRun ? WindowDriver::press(Qt::Key_Return, Qt::ControlModifier) : WindowDriver::press(Qt::Key_F5);
        QTRY_VERIFY(server.active() == 1 && d.table().rows.elapsed() > earlier.rows.elapsed());
        server.release();
        QVERIFY(d.waitForResults());
        d.workspace.confirmDiscardAfter = {};
        QVERIFY(isLosingWork(earlier));
        QVERIFY(!isLosingWork(d.table()));
        QCoreApplication::processEvents(); // Discards the answer, since no question was asked.
    }

    void skippedRowsAreSkippedInAPreviewAndSortedLast()
    {
        StubServer server;
        const WindowDriver d;
        d.type("Skip URLs that match", "/private");
        d.fetch({server.url("/private"), server.url(), server.script("/gone", {response(404)})});
        QVERIFY(d.waitForResults());
        d.clickHeading(ColumnId::Verdict);
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"Broken", "OK", "Skipped"}));
        WindowDriver::press(Qt::Key_Return, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY(d.tab().runs().view() == TabRuns::View::Preview);
        QTRY_COMPARE(d.shown(ColumnId::Verdict).count("Skipped"), 1);
    }

    void aHeaderForSeveralHostsIsRefused()
    {
        StubServer server(2);
        const WindowDriver d;
        d.type("Headers", "X-Api-Key: hush");
        d.fetch({server.url(), server.url("/", 1)});
        QTRY_VERIFY(d.tab().errorBar().text().contains("“Login hosts”"));
        QCOMPARE(server.connectionsMade(), 0);
    }

    void theBodyIsDecodedAsTheChecksDecodeIt()
    {
        FetchResult result;
        result.headers = {{"content-type", "text/html; charset=iso-8859-1"}};
        result.body = "\x93th\xe9\x94";
        result.bytes = result.body.size();
        ui::BodyView view("Body");
        view.showBody(result);
        QCOMPARE(view.findChild<QPlainTextEdit *>()->toPlainText(), "“thé”");
    }
};

BATCHFETCH_TEST(WindowTest)
#include "tst_window.moc"
