#include "base/text.h"
#include "common/widgets.h"
#include "input/options_form.h"
#include "results/column_header.h"
#include "results/filter_bar.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "system/conventions.h"
#include "tab/row_reviewer.h"
#include "window/help.h"
#include "window/main_window.h"
#include "window/tab_widget.h"

#include <QDir>
#include <QMenuBar>
#include <QMessageBox>

namespace batchfetch::ui {
namespace {

QAction *addCommand(QMenu &menu, TabWidget &tabs, Command command, const QString &text,
                    const QKeySequence &keys)
{
    QAction *action =
        menu.addAction(text, keys, &tabs, [&tabs, command] { tabs.currentTab().execute(command); });
    const auto refresh = [&tabs, action, command] {
        action->setEnabled(tabs.count() > 0 && tabs.currentTab().can(command));
    };
    QObject::connect(&tabs, &TabWidget::statusChanged, action, refresh);
    refresh();
    return action;
}

void fillRecentMenu(QMenu &menu, TabWidget &tabs)
{
    menu.clear();
    for (const QString &path : tabs.recentFiles().paths()) {
        menu.addAction(shownPath(path).replace(u'&', QLatin1String("&&")), &tabs,
                       [&tabs, path] { tabs.openFiles({path}); });
    }
    menu.addSeparator();
    menu.addAction(Text::tr("&Forget These"), &tabs, [&tabs] { tabs.recentFiles().setPaths({}); })
        ->setEnabled(!tabs.recentFiles().paths().isEmpty());
}

void fillFileMenu(QMenu &menu, QMainWindow &window, TabWidget &tabs)
{
    menu.addAction(Text::tr("&New Tab"), Qt::CTRL | Qt::Key_T, &tabs, &TabWidget::newTab);
    menu.addAction(Text::tr("&Open…"), Qt::CTRL | Qt::Key_O, &tabs, &TabWidget::askForFiles);
    menu.addAction(Text::tr("Open a &Folder…"), &tabs, &TabWidget::askForFolder);
    menu.addAction(Text::tr("Open a L&ist in This Tab…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, &tabs,
                   &TabWidget::askForListOfTab);
    QMenu *recent = menu.addMenu(Text::tr("Open Recen&t"));
    QObject::connect(&menu, &QMenu::aboutToShow, &tabs, [recent, &tabs] { fillRecentMenu(*recent, tabs); });
    addCommand(menu, tabs, Command::SaveRunAs, Text::tr("Save Run &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    menu.addSeparator();
    addCommand(menu, tabs, Command::ExportAll, Text::tr("&Export…"), Qt::CTRL | Qt::Key_E);
    addCommand(menu, tabs, Command::ExportShown, Text::tr("Export &Shown Rows…"),
               Qt::CTRL | Qt::SHIFT | Qt::Key_E);
    addCommand(menu, tabs, Command::ExportUpdatedList, Text::tr("Export &Updated List…"),
               Qt::CTRL | Qt::Key_U);
    addCommand(menu, tabs, Command::ExportReport, Text::tr("Export Re&port…"), Qt::CTRL | Qt::Key_P);
    addCommand(menu, tabs, Command::ChooseExportColumns, Text::tr("Choose Export Co&lumns…"), {});
    menu.addSeparator();
    menu.addAction(Text::tr("&Close Tab"), Qt::CTRL | Qt::Key_W, &tabs,
                   [&tabs] { tabs.closeTab(tabs.currentIndex()); });
    menu.addAction(Text::tr("&Reopen Closed Tab"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, &tabs,
                   &TabWidget::reopenTab);
    menu.addAction(Text::tr("&Quit"), Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
}

void fillBatchMenu(QMenu &menu, TabWidget &tabs)
{
    addCommand(menu, tabs, Command::Fetch, Text::tr("&Fetch"), {})
        ->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    addCommand(menu, tabs, Command::Preview, Text::tr("&Preview Without Sending"),
               Qt::CTRL | Qt::SHIFT | Qt::Key_Return);
    addCommand(menu, tabs, Command::Cancel, Text::tr("&Cancel"), Qt::Key_Escape);
    menu.addSeparator();
    addCommand(menu, tabs, Command::FetchFailedAgain, Text::tr("Fetch Again What Did &Not Pass"), Qt::Key_F5);
    addCommand(menu, tabs, Command::FetchSelectedAgain, Text::tr("Fetch &Selected Rows Again"),
               Qt::SHIFT | Qt::Key_F5);
    addCommand(menu, tabs, Command::AskBrowser, Text::tr("Ask a &Browser"), Qt::CTRL | Qt::Key_B);
    addCommand(menu, tabs, Command::LogIn, Text::tr("Log &In with a Browser…"), {});
    menu.addSeparator();
    addCommand(menu, tabs, Command::AddValueColumn, Text::tr("Add a Co&lumn from the Pages…"), {});
    addCommand(menu, tabs, Command::CompareWith, Text::tr("Compare &With…"), {});
    addCommand(menu, tabs, Command::CopyAsCommand, Text::tr("Copy as Co&mmand"),
               Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    menu.addSeparator();
    const auto addGroup = [&](Setting::Group group, const QString &text, Qt::Key key) {
        menu.addAction(text, Qt::CTRL | key, &tabs,
                       [&tabs, group] { tabs.currentTab().options().toggleGroup(group); });
    };
    addGroup(Setting::Group::Pace, Text::tr("Pac&e"), Qt::Key_Comma);
    addGroup(Setting::Group::Checks, Text::tr("C&hecks"), Qt::Key_K);
    addGroup(Setting::Group::Access, Text::tr("&Access"), Qt::Key_Period);
}

void fillDecideMenu(QMenu &menu, TabWidget &tabs)
{
    for (const ReviewEntry &entry : reviewEntries()) {
        if (entry.startsSection)
            menu.addSeparator();
        // A key that is held down must not accept or open a hundred rows.
        addCommand(menu, tabs, entry.command, entry.text, entry.keys)->setAutoRepeat(false);
    }
}

void fillSortMenu(QMenu &menu, ResultsView &view)
{
    const QList<int> columns = view.columnHeader().visibleColumns();
    for (const int column : columns) {
        const QString heading = view.model()->headerData(column, Qt::Horizontal).toString();
        menu.addAction(withoutMnemonics(heading), &view, [&view, column] {
            const ColumnHeader &header = view.columnHeader();
            const bool again =
                header.sortIndicatorSection() == column && header.sortIndicatorOrder() == Qt::AscendingOrder;
            view.sortByColumn(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
}

void fillViewMenu(QMenu &menu, TabWidget &tabs)
{
    using Pane = ResultsPanel::Pane;
    const auto results = [&tabs] { return &tabs.currentTab().results(); };
    const auto add = [&](const QString &text, const QKeySequence &keys, const auto &act) {
        menu.addAction(text, keys, &tabs, act);
    };
    add(Text::tr("Go to the &List"), Qt::CTRL | Qt::Key_L, [&tabs] { tabs.currentTab().goToList(); });
    add(Text::tr("Go to the &Results"), Qt::CTRL | Qt::Key_R, [=] { results()->view().setFocus(); });
    add(Text::tr("Go to the Su&mmary"), avoidSystemKeys(Qt::CTRL | Qt::Key_M),
        [=] { results()->goTo(Pane::Summary); });
    add(Text::tr("Go to the &History"), avoidSystemKeys(Qt::CTRL | Qt::Key_H),
        [=] { results()->goTo(Pane::History); });
    add(Text::tr("&Filter Rows"), Qt::CTRL | Qt::Key_F, [=] { results()->filterBar().focusTextFilter(); });
    menu.addSeparator();
    add(Text::tr("&Input Order"), Qt::CTRL | Qt::Key_0, [=] { results()->view().restoreInputOrder(); });
    add(Text::tr("Show or Hide &Details"), Qt::CTRL | Qt::Key_D, [=] { results()->toggleDetails(); });
    add(Text::tr("Show or Hide the S&ummary"), Qt::Key_F9, [=] { results()->toggleSidebar(); });
    QMenu *sort = menu.addMenu(Text::tr("&Sort By"));
    QMenu *columns = menu.addMenu(Text::tr("&Columns"));
    QObject::connect(&menu, &QMenu::aboutToShow, &tabs, [results, sort, columns] {
        sort->clear();
        fillSortMenu(*sort, results()->view());
        columns->clear();
        results()->view().columnHeader().fillMenu(*columns);
    });
}

void fillHelpMenu(QMenu &menu, QMainWindow &window)
{
    menu.addAction(Text::tr("&Manual"), Qt::Key_F1, &window, [&window] { showManual(window); });
    menu.addAction(Text::tr("&Keys"), Qt::SHIFT | Qt::Key_F1, &window, [&window] { showKeys(window); });
    menu.addSeparator();
    menu.addAction(Text::tr("&About BatchFetch"), &window, [&window] {
        QMessageBox::about(&window, Text::tr("About BatchFetch"),
                           Text::tr("BatchFetch %1, on Qt %2.\n\nFetches a list of URLs, and reports one row "
                                    "for each.\nMIT licence.")
                               .arg(QStringLiteral(BATCHFETCH_VERSION), QLatin1String(qVersion())));
    });
}

} // namespace

void MainWindow::buildMenus()
{
    fillFileMenu(*menuBar()->addMenu(tr("&File")), *this, *m_tabs);
    fillBatchMenu(*menuBar()->addMenu(tr("&Batch")), *m_tabs);
    fillDecideMenu(*menuBar()->addMenu(tr("&Decide")), *m_tabs);
    fillViewMenu(*menuBar()->addMenu(tr("&View")), *m_tabs);
    fillHelpMenu(*menuBar()->addMenu(tr("&Help")), *this);
}

} // namespace batchfetch::ui
