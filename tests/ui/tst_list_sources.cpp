#include "checks.h"
#include "documents.h"
#include "input/list_panel.h"
#include "sitemaps.h"
#include "sites.h"
#include "window_driver.h"
#include "workbooks.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QLabel>
#include <QMimeData>
#include <QTextEdit>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

namespace {

bool pageSays(const BatchTab &page, const QString &words)
{
    const auto labels = page.findChildren<QLabel *>();
    return std::any_of(labels.begin(), labels.end(), [&](const QLabel *label) {
        return label->isVisible() && label->text().contains(words);
    });
}

QString foundAtOf(const UrlList &list, qsizetype index)
{
    return foundAt(list.sources.value(list.rows[index].source), list.rows[index].line);
}

} // namespace

class ListSourcesTest : public TestCase {
    Q_OBJECT

private Q_SLOTS:
    void aWorkbookOffersItsSheets()
    {
        WindowDriver d;
        const QByteArray book =
            zipOf(workbookParts({{"A", rowOfTexts("http://a.test")},
                                 {"B", rowOfTexts("two\nlines|url") + rowOfTexts("x|http://b.test")}}));
        d.window->tabs().openFiles({writeFile(d.folder.filePath("book.xlsx"), book)});
        QTRY_COMPARE(d.tab().list().parsedList().list->urls(), QStringList{"http://a.test"});
        QVERIFY(named(d.tab(), "Sheet")->isVisible() && !named(d.tab(), "Encoding")->isVisible());
        QTest::keyClick(named(d.tab(), "Sheet"), Qt::Key_Down);
        QTRY_COMPARE(d.tab().list().parsedList().list->urls(), QStringList{"http://b.test"});
        QVERIFY(pageSays(d.tab(), "Only the sheet “B” is read"));

        d.window->close();
        d.open();
        QTRY_COMPARE(d.tab().list().parsedList().list->rows.value(0).line, 2);
    }

    void aSitemapIsOfferedAndReadAtEachFetch()
    {
        StubServer server;
        WindowDriver d;
        Reply held = response(200, urlset({server.url("/a")}));
        held.held = true;
        const QString part =
            server.script("/part", {held, held, response(200, urlset(server.urls("/b", 2)))});
        const QString offer = "Its sitemap";
        paste(named(d.tab(), "URLs"), serve(server, "/sitemap.xml", sitemapIndex({part})));
        QTRY_VERIFY(named(d.tab(), offer)->isVisible());
        QTest::keyClick(named(d.tab(), offer), Qt::Key_Space);

        click(d.tab(), "Fetch");
        QTRY_VERIFY(pageSays(d.tab(), "Reading sitemaps: 1 of 2") && server.active() == 1);
        QVERIFY(!d.tab().can(Command::Fetch));
        click(d.tab(), "Cancel");
        QTRY_VERIFY(d.tab().can(Command::Fetch) && server.active() == 0);
        QCOMPARE(d.shown(ColumnId::Url), QStringList());
        QCOMPARE(d.tab().errorBar().text(), "");

        server.release();
        click(d.tab(), "Fetch");
        QTRY_COMPARE(d.shown(ColumnId::Url), QStringList{server.url("/a")});
        QVERIFY(d.waitForResults() && pageSays(d.tab(), "Read 2 sitemaps, with 1 URL."));
        d.window->close();
        d.open();
        QVERIFY(d.waitForResults());
        click(d.tab(), "Fetch");
        QTRY_COMPARE(d.shown(ColumnId::Url), server.urls("/b", 2));
        QVERIFY(d.waitForResults());

        server.script("/sitemap.xml", {response(404)});
        click(d.tab(), "Fetch");
        QTRY_VERIFY(d.tab().errorBar().text().contains("could not be read"));
    }

    void aTabMayCloseWhileItReadsASitemap()
    {
        StubServer server;
        const WindowDriver d;
        d.tab().list().setList(server.url("/hold.xml"), {.readsSitemaps = true});
        click(d.tab(), "Fetch");
        QTRY_COMPARE(server.active(), 1);
        d.closeTab();
        QTRY_COMPARE(server.active(), 0);
    }

    void severalFilesCanBeOneList()
    {
        const WindowDriver d;
        const QStringList paths{writeFile(d.folder.filePath("a.txt"), "# a.test/old\nhttp://a.test"),
                                writeFile(d.folder.filePath("b.csv"), "url,owner\nhttp://b.test,me")};
        d.window->tabs().offerFiles(paths);
        d.window->findChild<QMessageBox *>()->defaultButton()->click();
        QTRY_COMPARE(d.tab().list().parsedList().list->urls(),
                     QStringList({"http://a.test", "http://b.test"}));
        QCOMPARE(d.tab().list().parsedList().list->cells.row(1), QStringList{"me"});
        QCOMPARE(foundAtOf(*d.tab().list().parsedList().list, 1), "b.csv:2");
        QCOMPARE(d.tab().title(), "a.txt and 1 more");
        QCOMPARE(d.window->tabs().count(), 1);
        QVERIFY(pageSays(d.tab(), "a.txt: Skipped 1 comment"));
    }

    void aFolderIsReadAgainAtEachFetch()
    {
        const StubServer server;
        WindowDriver d;
        QVERIFY(QDir(d.folder.path()).mkpath("docs"));
        writeFile(d.folder.filePath("docs/b.pdf"), pdfOf({"", pdfLink(server.url("/b").toUtf8())}));
        d.window->tabs().openFiles({d.folder.filePath("docs")});
        QTRY_COMPARE(d.tab().list().parsedList().list->urls(), QStringList{server.url("/b")});
        QCOMPARE(d.tab().title(), "docs");
        d.window->close();
        d.open();
        writeFile(d.folder.filePath("docs/a.md"), "Text.\n\n<" + server.url("/a").toUtf8() + ">");
        click(d.tab(), "Fetch");
        QVERIFY(d.waitForResults());
        QCOMPARE(d.shown(ColumnId::FoundAt), QStringList({"docs/a.md:3", "docs/b.pdf:2"}));
        click(d.tab(), "Export…");
        VERIFY_CONTAINS(d.exportAs("out.csv"), ",docs/b.pdf:2");
    }

    void aPasteFromADocumentKeepsItsHyperlinks()
    {
        const WindowDriver d;
        auto *copied = new QMimeData;
        copied->setText("the guide");
        copied->setHtml("<a href='https://a.test/guide'>the guide</a>");
        QApplication::clipboard()->setMimeData(copied);
        QTest::keyClick(named(d.tab(), "URLs"), Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(d.tab().list().text(), "https://a.test/guide\n");
    }

    void aWholeSiteGrowsInTheTable()
    {
        StubServer server;
        server.script("/", {linking({"/a", "/gone"})});
        server.script("/a", {heldBack(linking({"/gone", "/b"}))});
        server.script("/gone", {response(404)});
        WindowDriver d;
        paste(named(d.tab(), "URLs"), server.url());
        QTRY_VERIFY(named(d.tab(), "The whole site")->isVisible());
        QTest::keyClick(named(d.tab(), "The whole site"), Qt::Key_Space);
        {
            const QAbstractItemModelTester tester(d.view().model());
            click(d.tab(), "Fetch");
            QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Running", "Broken"}));
            server.release();
            QVERIFY(d.waitForResults());
            QCOMPARE(d.shown(ColumnId::LinkCount), QStringList({"0", "1", "2", "1"}));
        }
        d.clickRow(2);
        QTRY_VERIFY(named<QTextEdit>(d.tab(), "About the row")->toPlainText().contains(server.url("/a")));

        d.window->close();
        d.open();
        QVERIFY(d.waitForResults() && d.tab().list().choices().crawls);
        QVERIFY(d.fetchOnceMore());
        QTRY_COMPARE(d.shown(ColumnId::Change), QStringList(4, "Same"));
        QCOMPARE(d.tab().list().text(), server.url());
    }

    void theExportIsCsvUnlessItsNameSaysOtherwise()
    {
        const WindowDriver d;
        d.fetch({"htp://typo"});
        QVERIFY(d.waitForResults());
        click(d.tab(), "Export…");
        VERIFY_CONTAINS(d.answerFileDialog("out"), "out.csv");
        click(d.tab(), "Export…");
        VERIFY_CONTAINS(d.answerFileDialog("out.xlsx"), "out.xlsx");
        VERIFY_CONTAINS(partOf(readFile(d.folder.filePath("out.xlsx")), "xl/worksheets/sheet1.xml"),
                        "htp://typo");
        click(d.tab(), "Export…");
        VERIFY_CONTAINS(d.answerFileDialog("out.pdf"), "does not write its results as .pdf");
        QVERIFY(!QFileInfo::exists(d.folder.filePath("out.pdf")));
    }
};

BATCHFETCH_TEST(ListSourcesTest)
#include "tst_list_sources.moc"
