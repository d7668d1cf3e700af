#pragma once

#include "common/widgets.h"
#include "files.h"
#include "results/exporter.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "window/main_window.h"
#include "window/tab_widget.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTest>

namespace batchfetch::test {

/// Returns the widget whose accessible name is `name`.
template <typename Widget = QWidget>
Widget *named(const QWidget &root, const QString &name)
{
    for (Widget *widget : root.findChildren<Widget *>()) {
        if (widget->accessibleName() == name)
            return widget;
    }
    qFatal("No control is named %s", qPrintable(name));
}

inline void click(const QWidget &root, const QString &name)
{
    QTest::mouseClick(named(root, name), Qt::LeftButton);
}

inline void paste(QWidget *target, const QString &text)
{
    QApplication::clipboard()->setText(text);
    QTest::keyClick(target, Qt::Key_V, Qt::ControlModifier);
}

inline void answerNextQuestion(QMessageBox::StandardButton answer)
{
    QTimer::singleShot(0, qApp, [answer] {
        if (auto *question = qobject_cast<QMessageBox *>(QApplication::activeModalWidget()))
            question->button(answer)->click();
    });
}

/// Waits until a dialog of this class is open. Returns null if none opens.
template <typename Dialog>
Dialog *openDialog()
{
    const auto find = [] { return qobject_cast<Dialog *>(QApplication::activeModalWidget()); };
    return QTest::qWaitFor([&] { return find() != nullptr; }) ? find() : nullptr;
}

/// Adds the switches that are on in a new tab.
inline Settings withDefaults(Settings typed)
{
    typed.insert(defaultSettings());
    return typed;
}

/// A real window with its own state folder, driven by keys and clicks.
class WindowDriver {
public:
    WindowDriver() { open(); }

    /// Destroys any open window without closing it, as a crash would, and opens a new one.
    void open()
    {
        window.reset();
        window = std::make_unique<ui::MainWindow>(workspace, folder.filePath("state"));
        window->show();
        activate();
    }
    void activate() const
    {
        window->activateWindow();
        if (!QTest::qWaitForWindowActive(window.get()))
            qFatal("The window did not become active");
    }

    [[nodiscard]] ui::BatchTab &tab() const { return window->tabs().currentTab(); }
    [[nodiscard]] ui::ResultsView &view() const { return tab().results().view(); }
    [[nodiscard]] const ui::ResultTable &table() const { return tab().results().proxy().results().table(); }

    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }
    void type(const QString &field, const QString &text) const
    {
        QWidget *editor = named(tab(), field);
        QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(editor, Qt::Key_Delete);
        QTest::keyClicks(editor, text);
    }
    void fetch(const QStringList &lines) const
    {
        type("URLs", {});
        paste(named(tab(), "URLs"), lines.join('\n'));
        press(Qt::Key_Return, Qt::ControlModifier);
    }
    [[nodiscard]] bool waitForResults() const
    {
        return QTest::qWaitFor([this] { return hasResults(); }, 120'000);
    }
    [[nodiscard]] bool hasResults() const
    {
        return tab().can(ui::Command::Fetch) && tab().currentRun().hasResults();
    }

    /// Presses Fetch, and waits for the end of the new run.
    [[nodiscard]] bool fetchOnceMore() const
    {
        const int run = tab().runs().lastRun().rows().info().number;
        press(Qt::Key_Return, Qt::ControlModifier);
        return QTest::qWaitFor([&] { return table().rows.info().number > run; }) && waitForResults();
    }

    void closeTab() const
    {
        press(Qt::Key_W, Qt::ControlModifier);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    /// Chooses a file in `folder`.
    [[nodiscard]] bool chooseFile(const QString &name) const
    {
        auto *dialog = openDialog<QFileDialog>();
        if (!dialog)
            return false;
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        tab().noticeBar().hide();
        auto *fileName = dialog->findChild<QLineEdit *>("fileNameEdit");
        fileName->setText(folder.filePath(name));
        QTest::keyClick(fileName, Qt::Key_Return);
        activate();
        return true;
    }
    /// Calls chooseFile(), and returns the message that the tab then shows.
    [[nodiscard]] QString answerFileDialog(const QString &name) const
    {
        if (!chooseFile(name))
            return "no dialog";
        const auto said = [this] { return tab().noticeBar().text(); };
        if (!QTest::qWaitFor([&] { return !said().isEmpty() && !said().startsWith("Exporting"); }))
            return tab().errorBar().text();
        return said();
    }
    /// Answers the Export dialog, and returns the content of the file.
    [[nodiscard]] QString exportAs(const QString &name) const
    {
        const QString said = answerFileDialog(name);
        return said.startsWith("Exported") ? QString::fromLatin1(readFile(folder.filePath(name))) : said;
    }

    /// Returns the texts of a column, from top to bottom.
    [[nodiscard]] QStringList shown(ColumnId column) const
    {
        QStringList cells;
        for (int row = 0; row < view().model()->rowCount(); ++row)
            cells.append(view().model()->index(row, table().positionOf(column)).data().toString());
        return cells;
    }
    /// Returns the headlines in the summary or the history.
    [[nodiscard]] QStringList cards(const QString &name) const
    {
        const QAbstractItemModel *model = named<QListView>(tab(), name)->model();
        QStringList headlines;
        for (int row = 0; row < model->rowCount(); ++row)
            headlines.append(model->index(row, 0).data().toString());
        return headlines;
    }
    void clickCard(const QString &name, int row) const
    {
        const QListView *list = named<QListView>(tab(), name);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(row, 0)).center());
    }
    void clickRow(int row) const
    {
        QTest::mouseClick(view().viewport(), Qt::LeftButton, {},
                          view().visualRect(view().model()->index(row, 0)).center());
    }
    void clickHeading(ColumnId column) const
    {
        const QHeaderView *header = view().horizontalHeader();
        const int x = header->sectionViewportPosition(table().positionOf(column)) + 15;
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {x, 5});
    }

    QTemporaryDir folder;
    ui::Workspace workspace;
    std::unique_ptr<ui::MainWindow> window;
};

} // namespace batchfetch::test
