#pragma once

#include "results/results_model.h"
#include "runs/summary/summary.h"

#include <stop_token>

namespace batchfetch::ui {

/// A row must match every part of the filter that is not empty.
struct RowFilter {
    RowChoice choice{};
    RowGroup group{};
    QString text{};
    /// The columns in which `text` is searched for. If it is empty, all are searched.
    QList<int> columns{};

    [[nodiscard]] bool asksForResults() const { return !choice.isEmpty() || group != RowGroup(); }
    [[nodiscard]] bool isEmpty() const { return !asksForResults() && text.isEmpty(); }
};

struct SortFilter {
    RowFilter filter;
    /// With -1, the rows stay in input order.
    int sortColumn = -1;
    Qt::SortOrder order = Qt::AscendingOrder;
};

/// Returns the rows to show, in order. Numbers sort numerically, verdicts from worst to best, and empty cells
/// last. If a stop is requested, the result must not be used.
QList<int> sortAndFilter(const ResultTable &table, const SortFilter &sortFilter,
                         const std::stop_token &stop = {});

} // namespace batchfetch::ui
