#pragma once

#include "results/result_table.h"

namespace batchfetch::ui {

struct RowFilter {
    /// Empty lets every row through.
    QList<Verdict> verdicts{};
    QString text{};

    [[nodiscard]] bool isEmpty() const { return verdicts.isEmpty() && text.isEmpty(); }
};

struct Arrangement {
    RowFilter filter;
    /// -1 is input order.
    int sortColumn = -1;
    Qt::SortOrder order = Qt::AscendingOrder;
};

/// The rows to show, in order. Numbers sort as numbers, verdicts from worst to best, and empty cells last.
QList<int> arrange(const ResultTable &table, const Arrangement &arrangement);

} // namespace batchfetch::ui
