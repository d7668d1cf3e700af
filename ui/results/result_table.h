#pragma once

#include "runs/run_rows.h"

namespace batchfetch::ui {

/// A run's rows under the window's columns. Copies are cheap and independent, so other threads can sort one.
struct ResultTable {
    explicit ResultTable(const RunRows &runRows = RunRows());

    RunRows rows;
    /// The registry's, then the timeline, then the user's own.
    QList<Column> columns;

    /// Where the model has a column.
    [[nodiscard]] int positionOf(ColumnId id) const;
    [[nodiscard]] const Column &column(ColumnId id) const { return columns[positionOf(id)]; }

    /// What a cell shows, which is friendlier than what an export has. `row` is one of `rows`.
    [[nodiscard]] QString text(const Row &row, const Column &column) const;
};

} // namespace batchfetch::ui
