#pragma once

#include "results/row_table.h"

namespace batchfetch::ui {

class ColumnHeader;

/// An overlay that keeps a table's leading columns visible while it is scrolled sideways. It forwards the
/// user's actions to that table, which keeps the focus.
class FrozenColumns : public RowTable {
public:
    FrozenColumns(SortFilterModel &model, QTableView &table, ColumnHeader &header);

    /// Must be called when the table's size, columns or scroll position change.
    void follow();
    void scrollTo(const QModelIndex & /*index*/, ScrollHint /*hint*/) override {}

protected:
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    QTableView &m_table;
    ColumnHeader &m_header;
};

} // namespace batchfetch::ui
