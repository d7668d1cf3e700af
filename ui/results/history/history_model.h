#pragma once

#include "common/live_list_model.h"
#include "runs/store/run_file.h"

namespace batchfetch::ui {

/// In the user's time zone: "29 Dec 2026, 08:31".
QString formatStart(const QString &started);

/// Runs with their dates and counts, for a CardList.
class HistoryModel : public LiveListModel<RunSummary> {
public:
    using LiveListModel::LiveListModel;

    /// -1 if there is no such run.
    [[nodiscard]] int rowOf(int number) const;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
};

} // namespace batchfetch::ui
