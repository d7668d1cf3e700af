#include "results/update_dialog.h"

#include "base/url/web_url.h"
#include "common/widgets.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace batchfetch::ui {
namespace {

enum MoveColumn { OldUrl, NewUrl, NewTitle, Reason };

/// Gives the rows some air, and cuts a sentence at its end instead of in the middle.
class MoveDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, 8);
    }

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = index.column() < NewTitle ? Qt::ElideMiddle : Qt::ElideRight;
        // Fusion takes the frame of a tick box from this colour, which hides an empty box in a dark theme.
        if (option->palette.color(QPalette::Base).lightness() < 128)
            option->palette.setColor(QPalette::Window, option->palette.color(QPalette::Text));
    }
};

void setPlainText(QTreeWidgetItem &item, MoveColumn column, const QString &text)
{
    item.setText(column, excerpt(text, 500));
    item.setToolTip(column, plainToolTip(item.text(column)));
}

void showTarget(QTreeWidgetItem &item, const Replacement &target)
{
    setPlainText(item, NewUrl, target.url);
    setPlainText(item, NewTitle, target.title);
    item.setData(NewUrl, Qt::UserRole, target.url);
}

/// Groups the moves by their target. The groups with a doubt come first, so that they are seen.
QList<QList<qsizetype>> groupedByTarget(const QList<Move> &moves)
{
    QList<QList<qsizetype>> groups;
    QHash<QString, qsizetype> groupOfTarget;
    for (qsizetype index = 0; index < moves.size(); ++index) {
        const qsizetype group = groupOfTarget.value(moves[index].to.url, groups.size());
        groupOfTarget.insert(moves[index].to.url, group);
        groups.resize(std::max(groups.size(), group + 1));
        groups[group].append(index);
    }
    std::stable_partition(groups.begin(), groups.end(), [&](const QList<qsizetype> &group) {
        return std::ranges::any_of(group, [&](qsizetype index) { return !moves[index].isChosen; });
    });
    return groups;
}

} // namespace

UpdateDialog::UpdateDialog(QList<Move> moves, bool canAnnotate, QWidget *parent)
    : QDialog(parent), m_moves(std::move(moves)), m_items(m_moves.size()), m_tree(new QTreeWidget),
      m_count(plainLabel(tr("Chosen replacements"))),
      m_annotate(new QCheckBox(tr("&Add the columns “Link check” and “Link note”, with each row's result")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export Updated List"));
    m_annotate->setAccessibleName(tr("Add the results to the list"));
    m_annotate->setChecked(canAnnotate && m_moves.isEmpty());
    m_annotate->setEnabled(canAnnotate);
    m_annotate->setToolTip(canAnnotate ? QString() : tr("Only a table or a sheet can get more columns."));
    QLabel *introduction = plainLabel(tr("About the replacements"));
    introduction->setText(
        m_moves.isEmpty() ? tr("No link has moved permanently, or been given a replacement.")
                          : tr("The ticked links get their new address. Doubtful ones are not ticked. Space "
                               "ticks a link, and a double click opens its new page."));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *proceed = buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *last = new QHBoxLayout;
    last->addWidget(m_count, 1);
    last->addWidget(buttons);
    auto *column = new QVBoxLayout(this);
    column->addWidget(introduction);
    column->addWidget(m_tree, 1);
    column->addWidget(m_annotate);
    column->addLayout(last);
    proceed->setDefault(true);
    m_tree->setHidden(m_moves.isEmpty());
    if (!m_moves.isEmpty())
        resize(parent->width() * 19 / 20, parent->height() * 4 / 5);
    fillTree();
    showCount();
}

void UpdateDialog::fillTree()
{
    m_tree->setAccessibleName(tr("Replacements"));
    m_tree->setHeaderLabels({tr("Old"), tr("New"), tr("Title of the new page"), tr("Reason")});
    m_tree->setUniformRowHeights(true);
    m_tree->setAlternatingRowColors(true);
    m_tree->setAllColumnsShowFocus(true);
    m_tree->setRootIsDecorated(false);
    m_tree->setItemsExpandable(false);
    m_tree->setItemDelegate(new MoveDelegate(this));
    for (const auto &[column, percent] :
         {std::pair(OldUrl, 32), std::pair(NewUrl, 21), std::pair(NewTitle, 16)})
        m_tree->header()->resizeSection(column, width() * percent / 100);

    QList<QTreeWidgetItem *> items;
    for (const QList<qsizetype> &group : groupedByTarget(m_moves)) {
        if (group.size() == 1) {
            items.append(itemOfMove(group.first()));
            continue;
        }
        QTreeWidgetItem *heading = items.emplaceBack(
            new QTreeWidgetItem({tr("%1 links with one target").arg(formatCount(group.size()))}));
        QFont bold;
        bold.setBold(true);
        heading->setFont(OldUrl, bold);
        showTarget(*heading, m_moves.at(group.first()).to);
        for (const qsizetype index : group)
            heading->addChild(itemOfMove(index));
        heading->setFlags(heading->flags() | Qt::ItemIsAutoTristate);
    }
    m_tree->addTopLevelItems(items);
    m_tree->expandAll();
    m_tree->setCurrentItem(items.value(0));
    connect(m_tree, &QTreeWidget::itemChanged, this, [this] { m_counting.start(); });
    connect(m_tree, &QTreeWidget::itemDoubleClicked, this,
            [](const QTreeWidgetItem *item) { openInBrowser(item->data(NewUrl, Qt::UserRole).toString()); });
}

QTreeWidgetItem *UpdateDialog::itemOfMove(qsizetype index)
{
    const Move &move = m_moves.at(index);
    QTreeWidgetItem *item = m_items[index] = new QTreeWidgetItem;
    item->setCheckState(OldUrl, move.isChosen ? Qt::Checked : Qt::Unchecked);
    setPlainText(*item, OldUrl,
                 move.rows == 1 ? move.from : tr("%1 (%2 times)").arg(move.from, formatCount(move.rows)));
    showTarget(*item, move.to);
    // A target on the same site is shown by its path, so that one on another site stands out.
    if (const QString origin = originOf(move.from); move.to.url.startsWith(origin + u'/'))
        item->setText(NewUrl, excerpt(move.to.url.sliced(origin.size()), 500));
    if (move.to.doubt.isEmpty()) {
        item->setText(Reason, move.isTyped ? tr("Your decision") : tr("Permanent redirect"));
    } else {
        setPlainText(*item, Reason, move.to.doubt);
        item->setIcon(Reason, verdictIcon(Verdict::Unsure, palette()));
    }
    return item;
}

QList<Move> UpdateDialog::moves() const
{
    QList<Move> reviewed = m_moves;
    for (qsizetype index = 0; index < reviewed.size(); ++index)
        reviewed[index].isChosen = m_items.at(index)->checkState(OldUrl) == Qt::Checked;
    return reviewed;
}

QList<Move> UpdateDialog::changedMoves() const
{
    QList<Move> changed = moves();
    changed.removeIf([](const Move &move) { return move.isChosen == move.to.doubt.isEmpty(); });
    return changed;
}

void UpdateDialog::setAnnotates()
{
    m_annotate->setChecked(m_annotate->isEnabled());
}

bool UpdateDialog::annotates() const
{
    return m_annotate->isChecked();
}

void UpdateDialog::showCount()
{
    const auto chosen = std::ranges::count_if(moves(), &Move::isChosen);
    if (!m_moves.isEmpty())
        m_count->setText(tr("Ticked: %1 of %2").arg(formatCount(chosen), formatCount(m_moves.size())));
}

} // namespace batchfetch::ui
