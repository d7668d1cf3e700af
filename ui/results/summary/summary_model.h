#pragma once

#include "common/live_list_model.h"
#include "runs/summary/summary.h"

namespace batchfetch::ui {

/// A run's findings under captions, for a CardList. A caption is a finding with no rows.
class SummaryModel : public LiveListModel<SummaryGroup> {
public:
    using LiveListModel::LiveListModel;

    enum class Grouping { ByCause, ByHost };

    void show(const Summary &findings, Grouping grouping, bool isComplete);
    /// -1 if no finding has it.
    [[nodiscard]] int rowOf(RowGroup group) const;

    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex &index) const override;
};

} // namespace batchfetch::ui
