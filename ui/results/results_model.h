#pragma once

#include "results/result_table.h"
#include "runs/run_rows.h"

#include <batchfetch/run.h>

#include <QAbstractTableModel>
#include <QCache>
#include <QPointer>

namespace batchfetch::ui {

/// The time span of the timeline. Fetching rows again extends it.
struct TimeAxis {
    std::chrono::milliseconds now{0};
    std::optional<std::chrono::milliseconds> deadline;

    /// Returns the deadline, or the current time if the deadline is so distant that the bars would be tiny.
    [[nodiscard]] std::chrono::milliseconds end() const;
};

/// Has one row for each row of a Run, in input order. All rows exist from the start, and changes are applied
/// in batches on a short timer.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit ResultsModel(QObject *parent = nullptr);

    /// Shows `run` instead of the previous run.
    void follow(const Run &run);

    [[nodiscard]] const ResultTable &table() const { return m_table; }
    [[nodiscard]] const Tally &tally() const { return m_table.rows.tally(); }
    [[nodiscard]] TimeAxis timeAxis() const { return {m_table.rows.elapsed(), m_table.rows.deadline()}; }
    /// The reference is valid until the next call. Rows are cached, because a view reads each many times.
    [[nodiscard]] const Row &rowAt(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void recordChange(qsizetype first, qsizetype last);
    void applyChanges();

    QPointer<const Run> m_run;
    ResultTable m_table;
    mutable QCache<int, Row> m_rowCache{1000};
    /// The rows that have changed since `m_table` was copied. It is reset if they are too many to track.
    std::optional<QList<int>> m_singleChanges{std::in_place};
    QTimer m_changeTimer;
    std::optional<std::pair<int, int>> m_changedRows;
};

} // namespace batchfetch::ui
