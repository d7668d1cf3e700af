#pragma once

#include "common/message_bar.h"
#include "files.h"
#include "results/export/column_dialog.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "window/batch_tabs.h"
#include "window/main_window.h"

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

/// The control that a screen reader would call `name`.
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

/// With what a new tab has on.
inline Settings ofNewTab(Settings typed)
{
    typed.insert(defaultSettings());
    return typed;
}

/// A real window with a state folder of its own, driven by keys and clicks.
class WindowDriver {
public:
    WindowDriver() { open(); }

    /// Drops any window that is open without closing it, as a crash would.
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

    [[nodiscard]] ui::BatchPage &page() const { return window->tabs().page(); }
    [[nodiscard]] ui::ResultsView &view() const { return page().results().view(); }
    [[nodiscard]] const ui::ResultTable &table() const
    {
        return page().results().arranged().results().table();
    }

    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }
    void type(const QString &field, const QString &text) const
    {
        QWidget *editor = named(page(), field);
        QTest::keyClick(editor, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(editor, Qt::Key_Delete);
        QTest::keyClicks(editor, text);
    }
    void fetch(const QStringList &lines) const
    {
        type("URLs", {});
        paste(named(page(), "URLs"), lines.join('\n'));
        press(Qt::Key_Return, Qt::ControlModifier);
    }
    [[nodiscard]] bool waitForResults() const
    {
        return QTest::qWaitFor([this] { return hasResults(); }, 120'000);
    }
    [[nodiscard]] bool hasResults() const
    {
        return page().can(ui::Command::Fetch) && page().currentRun().hasResults();
    }

    /// Presses Fetch, and waits for the end of the new run.
    [[nodiscard]] bool fetchOnceMore() const
    {
        const int run = page().runs().lastRun().rows().info().number;
        press(Qt::Key_Return, Qt::ControlModifier);
        return QTest::qWaitFor([&] { return table().rows.info().number > run; }) && waitForResults();
    }

    void closeTab() const
    {
        press(Qt::Key_W, Qt::ControlModifier);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    /// Takes the columns as they are ticked, if it is asked for them. Then names a file of `folder`.
    [[nodiscard]] bool chooseFile(const QString &name) const
    {
        if (auto *columns = qobject_cast<ui::ColumnDialog *>(QApplication::activeModalWidget()))
            QTest::keyClick(columns, Qt::Key_Return);
        const auto openDialog = [] { return qobject_cast<QFileDialog *>(QApplication::activeModalWidget()); };
        if (!QTest::qWaitFor([&] { return openDialog() != nullptr; }))
            return false;
        QFileDialog *dialog = openDialog();
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        page().news().hide();
        auto *fileName = dialog->findChild<QLineEdit *>("fileNameEdit");
        fileName->setText(folder.filePath(name));
        QTest::keyClick(fileName, Qt::Key_Return);
        activate();
        return true;
    }
    /// The same, and returns what the page then says.
    [[nodiscard]] QString answerFileDialog(const QString &name) const
    {
        if (!chooseFile(name))
            return "no dialog";
        const auto said = [this] { return page().news().text(); };
        if (!QTest::qWaitFor([&] { return !said().isEmpty() && !said().startsWith("Exporting"); }))
            return page().problems().text();
        return said();
    }
    /// Answers the Export dialog, and returns the file.
    [[nodiscard]] QString exportAs(const QString &name) const
    {
        const QString said = answerFileDialog(name);
        return said.startsWith("Exported") ? QString::fromLatin1(readFile(folder.filePath(name))) : said;
    }

    /// What the table shows in a column, from the top.
    [[nodiscard]] QStringList shown(ColumnId column) const
    {
        QStringList cells;
        for (int row = 0; row < view().model()->rowCount(); ++row)
            cells.append(view().model()->index(row, table().positionOf(column)).data().toString());
        return cells;
    }
    /// The headlines in the summary or the history.
    [[nodiscard]] QStringList cards(const QString &name) const
    {
        const QAbstractItemModel *model = named<QListView>(page(), name)->model();
        QStringList headlines;
        for (int row = 0; row < model->rowCount(); ++row)
            headlines.append(model->index(row, 0).data().toString());
        return headlines;
    }
    void clickCard(const QString &name, int row) const
    {
        const QListView *list = named<QListView>(page(), name);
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
