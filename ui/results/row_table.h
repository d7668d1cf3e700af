#pragma once

#include "results/sort_filter_model.h"

#include <QTableView>

namespace batchfetch::ui {

/// The appearance that the results table and its frozen columns share.
class RowTable : public QTableView {
public:
    /// Qt follows a selection through a sort row by row, and measures a change cell by cell. Both are too
    /// slow for more rows than this.
    static constexpr int maxRowsTracked = 500;

    RowTable(SortFilterModel &model, QHeaderView *header, QWidget *parent);

    /// Does nothing. For each key, Qt would read every row from the disk while the window stands still.
    void keyboardSearch(const QString & /*search*/) override {}

protected:
    void dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles) override;
};

} // namespace batchfetch::ui
