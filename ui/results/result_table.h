#pragma once

#include "export/columns.h"
#include "runs/run_rows.h"

namespace batchfetch::ui {

/// A run's rows with the window's columns. Copies are cheap and independent, so another thread can sort one.
struct ResultTable {
    explicit ResultTable(const RunRows &runRows = RunRows());

    RunRows rows;
    /// The result columns, then the timeline, then the user's own columns.
    QList<Column> columns;

    [[nodiscard]] int positionOf(ColumnId id) const;
    [[nodiscard]] const Column &column(ColumnId id) const { return columns[positionOf(id)]; }

    /// Returns a cell's display text, which may differ from the exported value. `row` must be one of `rows`.
    [[nodiscard]] QString text(const Row &row, const Column &column) const;
};

/// The user's layout of one column. It is identified by name, which is stable across lists and releases.
struct ColumnLayout {
    QString name;
    /// The width is 0 until the user sets it.
    int width = 0;
    bool hidden = false;

    friend bool operator==(const ColumnLayout &, const ColumnLayout &) = default;
};

} // namespace batchfetch::ui
