#pragma once

#include "results/result_table.h"
#include "runs/run_rows.h"

#include <batchfetch/run.h>

#include <QAbstractTableModel>
#include <QCache>
#include <QPointer>

namespace batchfetch::ui {

/// The span that the timeline draws. Batches that fetch rows again continue it.
struct TimeAxis {
    std::chrono::milliseconds now{0};
    std::optional<std::chrono::milliseconds> deadline;

    /// Reaches the deadline, unless that is so far off that it would squash every bar.
    [[nodiscard]] std::chrono::milliseconds end() const;
};

/// Row i is input i of a Run. All rows exist from the start, and changes are taken over together on a short
/// timer.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit ResultsModel(QObject *parent = nullptr);

    /// Shows `run` in place of the one before.
    void follow(const Run &run);

    [[nodiscard]] const ResultTable &table() const { return m_table; }
    [[nodiscard]] const Tally &tally() const { return m_table.rows.tally(); }
    [[nodiscard]] TimeAxis timeAxis() const { return {m_table.rows.elapsed(), m_table.rows.deadline()}; }
    /// Valid until the next call. The rows in view are kept at hand, since each is asked for many times.
    [[nodiscard]] const Row &rowAt(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void noteChange(qsizetype first, qsizetype last);
    void catchUp();

    QPointer<const Run> m_run;
    ResultTable m_table;
    mutable QCache<int, Row> m_rowsAtHand{1000};
    /// Since `m_table` was taken. Nothing once they are too many to be worth telling apart.
    std::optional<QList<int>> m_singleChanges{std::in_place};
    QTimer m_catchUpTimer;
    std::optional<std::pair<int, int>> m_changedRows;
};

} // namespace batchfetch::ui
