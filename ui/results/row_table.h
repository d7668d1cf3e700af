#pragma once

#include "results/arranged_model.h"

#include <QTableView>

namespace batchfetch::ui {

/// How rows look, in the table and in the columns that stay put over it.
class RowTable : public QTableView {
public:
    /// Qt tracks a selection through a sort row by row, and measures a change cell by cell.
    static constexpr int mostRowsTracked = 500;

    RowTable(ArrangedModel &model, QHeaderView *header, QWidget *parent);

protected:
    void dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles) override;
};

} // namespace batchfetch::ui
