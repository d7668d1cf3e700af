#include "browser_test.h"
#include "input/login_dialog.h"
#include "input/options_form.h"
#include "results/details_pane.h"
#include "window_driver.h"

#include <QDirIterator>
#include <QLabel>

using namespace batchfetch;
using namespace batchfetch::test;
using namespace batchfetch::ui;

class BrowserButtonsTest : public BrowserTest {
    Q_OBJECT

    static void pressButtonOf(const QDialog &dialog, const QString &text)
    {
        for (QPushButton *button : dialog.findChildren<QPushButton *>()) {
            if (button->text() == text && button->isVisible())
                return button->click();
        }
        QFAIL(qPrintable("No button is shown as " + text));
    }

private Q_SLOTS:
    void askingABrowserUpdatesTheRowsOfOneGroup()
    {
        StubServer server;
        const WindowDriver d;
        d.tab().options().setSettings(withDefaults({{"screenshots", {d.folder.filePath("pictures")}}}));
        d.fetch({server.script("/a", {application("Kettle")}), server.script("/b", {response(404)}),
                 "htp://typo"});
        QVERIFY(d.waitForResults());
        QTRY_COMPARE(d.cards("Summary"), QStringList({"1 page is missing", "1 row is not a valid URL",
                                                      "1 page shows nothing without JavaScript"}));
        const auto *summary = named<QListView>(d.tab(), "Summary");
        QVERIFY(!summary->indexWidget(summary->model()->index(1, 0)));
        QWidget *button = summary->indexWidget(summary->model()->index(2, 0));
        QTest::mouseClick(button, Qt::LeftButton);
        QVERIFY(d.tab().can(Command::Cancel) && !button->isEnabled());
        QVERIFY(d.waitForResults());
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList({"OK", "Broken", "Broken"}));
        QCOMPARE(server.requests("/b").size(), 1);
        QCOMPARE(d.table().rows.info().number, 1);
        QVERIFY(!usesBrowser(d.tab().options().settings()));

        d.clickRow(0);
        auto *details = named<DetailsPane>(d.tab(), "Details");
        details->setCurrentIndex(details->count() - 1);
        QVERIFY(!named<QLabel>(*details, "Screenshot, an image")->pixmap().isNull());
        WindowDriver::press(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(d.exportAs("rows.csv"), "browser_status,browser_url");
    }

    void aLoginGivesTheTabTheSitesCookiesInMemory()
    {
        StubServer server(2);
        server.handle("/members", [](const Request &request) {
            return request.headers.value("cookie") == "id=hush-hush" ? html(pageOf("Orders"))
                                                                     : html("<p>Who are you?", {}, 403);
        });
        // The page fills in its own form, which passes through another site.
        server.script("/login", {scripted(QString("location = '%1'").arg(server.url("/provider", 1)))});
        server.script("/provider",
                      {redirect(302, server.url("/back").toUtf8(), "Set-Cookie: provider=1\r\n")});
        server.script("/back", {html("<img src=/seen>", "Set-Cookie: id=hush-hush; HttpOnly\r\n")});
        const WindowDriver d;
        // There is no display here.
        const QString program =
            writeFile(d.folder.filePath("browser"),
                      "#!/bin/sh\nexec '" + findBrowser({})->toUtf8() + "' --headless \"$@\"\n");
        QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
        d.tab().options().setSettings(withDefaults({{"browser-path", {program}}}));
        d.fetch({server.url("/members")});
        QVERIFY(d.waitForResults());

        d.tab().options().openGroup(Setting::Group::Access);
        click(d.tab(), "Log in with a browser…");
        const auto *dialog = openDialog<LoginDialog>();
        QVERIFY(dialog);
        auto *page = named<QLineEdit>(*dialog, "Page to open");
        QCOMPARE(page->text(), server.url("/members"));
        page->setText(server.url("/login"));
        pressButtonOf(*dialog, "&Open the Browser");
        QTRY_COMPARE_WITH_TIMEOUT(server.requests("/seen").size(), 1, 60'000);
        pressButtonOf(*dialog, "&Done");
        QTRY_COMPARE_WITH_TIMEOUT(d.tab().options().login().cookies().size(), 1, 60'000);

        d.activate();
        QVERIFY(d.fetchOnceMore());
        QTRY_COMPARE(d.shown(ColumnId::Verdict), QStringList{"OK"});
        d.window->close();
        for (QDirIterator files(d.folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            QVERIFY2(!readFile(files.next()).contains("hush"), qPrintable(files.filePath()));
        click(d.tab(), "Forget");
        QVERIFY(d.tab().options().login().cookies().isEmpty());
    }

    void withoutABrowserBothButtonsSayWhatToDo()
    {
        StubServer server;
        const WindowDriver d;
        d.tab().options().setSettings(withDefaults({{"browser-path", {"/nowhere/browser"}}}));
        d.fetch({server.script("/a", {response(403)})});
        QVERIFY(d.waitForResults());
        for (const Command command : {Command::AskBrowser, Command::LogIn}) {
            d.tab().errorBar().hide();
            d.tab().execute(command);
            QTRY_VERIFY(d.tab().errorBar().text().contains("It must be Chromium, Chrome or Edge") &&
                        d.hasResults());
        }
        QCOMPARE(server.requests().size(), 1);
    }
};

BATCHFETCH_TEST(BrowserButtonsTest)
#include "tst_browser_buttons.moc"
