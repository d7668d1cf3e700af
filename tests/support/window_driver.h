#pragma once

#include "common/message_bar.h"
#include "files.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "window/batch_tabs.h"
#include "window/main_window.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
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
    typed.insert(thoroughSettings());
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
        return QTest::qWaitFor([this] { return page().can(ui::BatchPage::Command::ExportAll); }, 120'000);
    }

    void closeTab() const
    {
        press(Qt::Key_W, Qt::ControlModifier);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    /// Names a file of `folder` in the dialog that is open, and returns what the page then says.
    [[nodiscard]] QString answerFileDialog(const QString &name) const
    {
        auto *dialog = qobject_cast<QFileDialog *>(QApplication::activeModalWidget());
        if (!dialog)
            return "no dialog";
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        page().news().hide();
        auto *fileName = dialog->findChild<QLineEdit *>("fileNameEdit");
        fileName->setText(folder.filePath(name));
        QTest::keyClick(fileName, Qt::Key_Return);
        const auto said = [this] { return page().news().text(); };
        if (!QTest::qWaitFor([&] { return !said().isEmpty() && !said().startsWith("Exporting"); }))
            return page().problems().text();
        activate();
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
