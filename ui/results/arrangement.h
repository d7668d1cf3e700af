#pragma once

#include "results/result_table.h"
#include "runs/row_choice.h"
#include "runs/summary/summary.h"

#include <stop_token>

namespace batchfetch::ui {

/// A row must get through each part that is not empty.
struct RowFilter {
    RowChoice choice{};
    RowGroup group{};
    QString text{};
    /// Where `text` is looked for. Empty is everywhere.
    QList<int> columns{};

    [[nodiscard]] bool asksForResults() const { return !choice.isEmpty() || group != RowGroup(); }
    [[nodiscard]] bool isEmpty() const { return !asksForResults() && text.isEmpty(); }
};

struct Arrangement {
    RowFilter filter;
    /// -1 is input order.
    int sortColumn = -1;
    Qt::SortOrder order = Qt::AscendingOrder;
};

/// The rows to show, in order. Numbers sort as numbers, verdicts from worst to best, and empty cells last.
/// After a `stop` the result means nothing.
QList<int> arrange(const ResultTable &table, const Arrangement &arrangement,
                   const std::stop_token &stop = {});

} // namespace batchfetch::ui
