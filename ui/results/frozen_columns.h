#pragma once

#include "results/row_table.h"

namespace batchfetch::ui {

class ColumnHeader;

/// Lies over a table that is scrolled sideways, and shows its leading columns where they were. What is done
/// to it is done to that table, which keeps the focus.
class FrozenColumns : public RowTable {
public:
    FrozenColumns(ArrangedModel &model, QTableView &table, ColumnHeader &header);

    /// After a change to the table's size, columns or scrolling.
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
