#include "checks.h"
#include "common/widgets.h"
#include "results/column_header.h"
#include "stub_server.h"
#include "window_driver.h"

#include <QBuffer>
#include <QDesktopServices>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextEdit>
#include <QToolButton>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

class ResultsWidgetsTest : public TestCase {
    Q_OBJECT

    StubServer m_server;
    std::unique_ptr<WindowDriver> m_driver;
    QList<QUrl> m_opened;

    void showBodyOfRow(int row)
    {
        m_driver->clickRow(row);
        named<QTabWidget>(m_driver->tab(), "Details")->setCurrentIndex(2);
    }

public Q_SLOTS:
    void openInBrowser(const QUrl &url) { m_opened.append(url); }

protected:
    void setUp() override
    {
        QBuffer png;
        png.open(QIODevice::WriteOnly);
        QImage picture(8, 4, QImage::Format_RGB32);
        picture.fill(Qt::red);
        picture.save(&png, "PNG");
        m_server.script(
            "/new", {response(200, "<b>th\xe9</b>", "Content-Type: text/html; charset=windows-1252\r\n")});
        m_driver = std::make_unique<WindowDriver>();
        m_driver->fetch({m_server.script("/old", {redirect(301, "/new")}),
                         m_server.script("/missing", {response(404)}), "=oops",
                         m_server.script("/png", {response(200, png.data(), "Content-Type: image/png\r\n")}),
                         m_server.script("/large", {response(200, QByteArray(300'000, 'x'))})});
        QVERIFY(m_driver->waitForResults());
    }

private Q_SLOTS:
    void cleanup() { m_driver.reset(); }

    void countsAreFilters()
    {
        const WindowDriver &d = *m_driver;
        QCOMPARE(named<QToolButton>(d.tab(), "Show rows that are broken")->text(), "Broken 2");
        click(d.tab(), "Show rows that are broken");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"2", "3"}));
        WindowDriver::press(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(QApplication::focusWidget(), "missing");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList{"2"});
        d.type("Filter rows", {});
        click(d.tab(), "Show all verdicts");
        QTRY_COMPARE(d.shown(ColumnId::Index).size(), 5);
    }

    void oneClickReturnsToInputOrder()
    {
        const WindowDriver &d = *m_driver;
        d.clickRow(1);
        d.clickHeading(ColumnId::Verdict);
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"2", "3", "1", "4", "5"}));
        QCOMPARE(d.view().selectedRows(), QList{1});
        click(d.tab(), "Back to input order");
        QTRY_COMPARE(d.shown(ColumnId::Index), QStringList({"1", "2", "3", "4", "5"}));
    }

    void copyFollowsTheVisibleColumns()
    {
        const WindowDriver &d = *m_driver;
        ColumnHeader &header = d.view().columnHeader();
        QMenu menu;
        header.fillMenu(menu);
        for (QAction *entry : menu.actions()) {
            if (QStringList({"Message", "Final URL", "Outcome"}).contains(entry->text()))
                entry->trigger();
        }
        header.moveSection(header.visualIndex(d.table().positionOf(ColumnId::Url)), 0);
        d.clickRow(2);
        WindowDriver::press(Qt::Key_C, Qt::ControlModifier);
        QTRY_COMPARE(QApplication::clipboard()->text(), "'=oops\t3\tbroken\t\tinvalid-url");
    }

    void onlyWebUrlsAreOpened()
    {
        QDesktopServices::setUrlHandler("http", this, "openInBrowser");
        for (const int row : {2, 0}) {
            m_driver->clickRow(row);
            QContextMenuEvent request(QContextMenuEvent::Keyboard, {5, 5},
                                      m_driver->view().mapToGlobal(QPoint(5, 5)));
            QApplication::sendEvent(&m_driver->view(), &request);
            QWidget *menu = QApplication::activePopupWidget();
            QVERIFY(menu);
            QTest::keyClick(menu, Qt::Key_O);
            menu->close();
        }
        QDesktopServices::unsetUrlHandler("http");
        QCOMPARE(m_opened, QList{QUrl(m_server.url("/old"))});
    }

    void detailsShowTheWholeRow()
    {
        const QWidget &page = m_driver->tab();
        QVERIFY(!named(page, "Details")->isVisible());
        showBodyOfRow(0);
        const QString summary = named<QTextEdit>(page, "About the row")->toPlainText();
        VERIFY_CONTAINS(summary, "As typed\t" + m_server.url("/old") + "\nRedirected (301) to\t" +
                                     m_server.url("/new"));
        VERIFY_CONTAINS(summary, "Address\t127.0.0.1\nPhases\tconnection reused · first byte ");
        VERIFY_CONTAINS(named<QTextEdit>(page, "Response headers")->toPlainText(), "content-type\ttext/html");
        QCOMPARE(named<QPlainTextEdit>(page, "Body")->toPlainText(), "<b>thé</b>");

        showBodyOfRow(3);
        QTRY_COMPARE(named<QLabel>(page, "Body, an image")->pixmap().size(), QSize(8, 4));
        showBodyOfRow(4);
        VERIFY_CONTAINS(named(page, "Body")->parent()->findChild<QLabel *>()->text(),
                        "first 256 KiB of 300,000 bytes");
        click(page, "Close the details");
        m_driver->clickRow(0);
        QVERIFY(!named(page, "Details")->isVisible());
        WindowDriver::press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(named(page, "Details")->isVisible());
    }

    void theTimelineDrawsRequestsOnly()
    {
        ResultsView &view = m_driver->view();
        const auto hasBar = [&](int row) {
            const QModelIndex cell =
                view.model()->index(row, m_driver->table().positionOf(ColumnId::Timeline));
            view.horizontalScrollBar()->setValue(view.horizontalScrollBar()->maximum());
            const QImage image = view.viewport()->grab(view.visualRect(cell)).toImage();
            for (int x = 0; x < image.width(); ++x) {
                if (image.pixelColor(x, image.height() / 2) == verdictColour(Verdict::Broken, view.palette()))
                    return true;
            }
            return false;
        };
        QVERIFY(hasBar(1));
        QVERIFY(!hasBar(2));
    }

    void everyControlHasAnAccessibleName()
    {
        for (const QWidget *widget : m_driver->window->findChildren<QWidget *>()) {
            const bool qtsOwn = widget->objectName().startsWith("Scroll") ||
                                widget->objectName().startsWith("qt_") || widget->inherits("QTabBar") ||
                                widget->inherits("QComboBoxListView");
            if (widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy() && !qtsOwn)
                QVERIFY2(!widget->accessibleName().isEmpty(), widget->metaObject()->className());
        }
    }
};

BATCHFETCH_TEST(ResultsWidgetsTest)
#include "tst_results_widgets.moc"
