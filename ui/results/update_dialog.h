#pragma once

#include "base/single_shot_timer.h"
#include "runs/updated_list.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace batchfetch::ui {

/// Shows every replacement before the updated list is written, and lets the user choose among them. It
/// deletes itself when it is closed.
class UpdateDialog : public QDialog {
    Q_OBJECT

public:
    UpdateDialog(QList<Move> moves, bool canAnnotate, QWidget *parent);

    /// Returns the given moves, with `isChosen` as the user has left it.
    [[nodiscard]] QList<Move> moves() const;
    /// Returns only the moves that the user has ticked or unticked.
    [[nodiscard]] QList<Move> changedMoves() const;
    [[nodiscard]] bool annotates() const;
    /// Ticks the box for the two columns, if the list can have them.
    void setAnnotates();

private:
    void fillTree();
    QTreeWidgetItem *itemOfMove(qsizetype index);
    void showCount();

    QList<Move> m_moves;
    /// The item of each move.
    QList<QTreeWidgetItem *> m_items;
    QTreeWidget *m_tree;
    QLabel *m_count;
    QCheckBox *m_annotate;
    /// Ticking a group changes each of its items, so they are counted afterwards.
    SingleShotTimer m_counting{[this] { showCount(); }, std::chrono::milliseconds(0)};
};

} // namespace batchfetch::ui
