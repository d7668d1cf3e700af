#include "results/column_dialog.h"

#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

namespace batchfetch::ui {

ColumnDialog::ColumnDialog(const ResultTable &table, const QList<Column> &shown, const QStringList &earlier,
                           QWidget *parent)
    : QDialog(parent), m_list(new QListWidget)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Choose Export Columns"));
    m_list->setAccessibleName(tr("Columns to export"));
    m_list->setWrapping(true);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setSpacing(2);

    QList<Column> offered =
        offeredColumns(resultColumns(table.rows.info()), table.rows.info().layout.columnNames);
    std::stable_partition(offered.begin(), offered.end(),
                          [](const Column &each) { return each.id != ColumnId::Input; });
    // Names cannot be compared, because a user's column may be named differently in the table and the export.
    QSet<std::pair<int, QString>> shownKinds;
    for (const Column &column : shown)
        shownKinds.insert({static_cast<int>(column.id), column.heading});
    QStringList inTable;
    for (const Column &column : std::as_const(offered)) {
        const bool isOwn = column.id == ColumnId::Input;
        auto *item = new QListWidgetItem(
            isOwn ? tr("%1 (yours)").arg(excerpt(column.heading, 30)) : column.heading, m_list);
        item->setData(Qt::UserRole, column.name);
        const bool isShown = shownKinds.contains({static_cast<int>(column.id), column.heading});
        if (isShown)
            inTable.append(column.name);
        if (isShown || column.id == ColumnId::PageTitle || column.shown == Column::Shown::Always ||
            (column.shown == Column::Shown::WhenCompared && table.rows.isCompared()))
            m_defaultColumns.append(column.name);
    }

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_ok = buttons->addButton(QDialogButtonBox::Ok);
    for (const auto &[text, names] :
         {std::pair(tr("&Usual"), m_defaultColumns), std::pair(tr("As in the &Table"), inTable),
          std::pair(tr("&None"), QStringList())}) {
        connect(buttons->addButton(text, QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
                [this, preset = names] { tick(preset); });
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_list, &QListWidget::itemChanged, this, &ColumnDialog::enableOk);
    tick(earlier.isEmpty() ? m_defaultColumns : earlier);

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(new QLabel(tr("Columns to export:")));
    layout->addWidget(m_list);
    layout->addWidget(buttons);
    m_ok->setDefault(true);
    m_list->setFocus();
    resize(fontMetrics().averageCharWidth() * 90, fontMetrics().height() * 28);
}

QStringList ColumnDialog::choice() const
{
    return ticked() == m_defaultColumns ? QStringList() : ticked();
}

QStringList ColumnDialog::ticked() const
{
    QStringList names;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            names.append(m_list->item(row)->data(Qt::UserRole).toString());
    }
    return names;
}

void ColumnDialog::tick(const QStringList &names)
{
    const QSet<QString> wanted(names.begin(), names.end());
    // A table may have thousands of columns, and each itemChanged() would scan all of them.
    for (int row = 0; row < m_list->count(); ++row) {
        const QSignalBlocker quiet(m_list);
        QListWidgetItem *item = m_list->item(row);
        item->setCheckState(wanted.contains(item->data(Qt::UserRole).toString()) ? Qt::Checked
                                                                                 : Qt::Unchecked);
    }
    enableOk();
}

void ColumnDialog::enableOk()
{
    m_ok->setEnabled(!ticked().isEmpty());
}

} // namespace batchfetch::ui
