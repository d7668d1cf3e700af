#include "results/row_table.h"

#include "results/result_delegate.h"

#include <QHeaderView>

namespace batchfetch::ui {

RowTable::RowTable(ArrangedModel &model, QHeaderView *header, QWidget *parent) : QTableView(parent)
{
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setTextElideMode(Qt::ElideRight);
    setHorizontalHeader(header);
    QTableView::setModel(&model);
    setItemDelegate(new ResultDelegate(model, this));
    setSelectionBehavior(SelectRows);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    connect(&model, &ArrangedModel::headerDataChanged, viewport(), qOverload<>(&QWidget::update));
}

void RowTable::dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles)
{
    if (last.row() - first.row() > mostRowsTracked)
        viewport()->update();
    else
        QTableView::dataChanged(first, last, roles);
}

} // namespace batchfetch::ui
