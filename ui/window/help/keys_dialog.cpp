#include "window/help/keys_dialog.h"

#include "base/text.h"

#include <batchfetch/problem.h>

#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace batchfetch::ui {

void showKeys(QMainWindow &window)
{
    auto *list = new QTreeWidget;
    list->setAccessibleName(Text::tr("Keys"));
    list->setHeaderLabels({Text::tr("Action"), Text::tr("Key")});
    const auto labelOf = [](const QAction *action) { return action->text().remove(u'&'); };
    const QList<QAction *> menus = window.menuBar()->actions();
    for (const QAction *menu : menus) {
        auto *heading = new QTreeWidgetItem(list, {labelOf(menu)});
        const QList<QAction *> actions = menu->menu()->actions();
        for (const QAction *action : actions) {
            if (!action->shortcut().isEmpty())
                heading->addChild(new QTreeWidgetItem(
                    {labelOf(action), action->shortcut().toString(QKeySequence::NativeText)}));
        }
    }
    auto *others = new QTreeWidgetItem(list, {Text::tr("Elsewhere")});
    for (const QStringList &entry :
         {QStringList{Text::tr("Next tab"), Text::tr("Ctrl+Tab")},
          {Text::tr("Close the options, or clear the filter's text"), Text::tr("Esc")},
          {Text::tr("Copy the selected rows"), Text::tr("Ctrl+C")},
          {Text::tr("Scroll the table sideways"), Text::tr("Left, Right")},
          {Text::tr("What can be done with a row"), Text::tr("Menu")}})
        others->addChild(new QTreeWidgetItem(entry));
    list->expandAll();
    list->resizeColumnToContents(0);

    auto *dialog = new QDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Text::tr("Keys"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *column = new QVBoxLayout(dialog);
    column->addWidget(list);
    column->addWidget(buttons);
    dialog->resize(list->columnWidth(0) + dialog->fontMetrics().averageCharWidth() * 30,
                   window.height() * 9 / 10);
    dialog->open();
}

} // namespace batchfetch::ui
