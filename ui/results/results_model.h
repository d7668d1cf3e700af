#pragma once

#include "base/single_shot_timer.h"
#include "export/columns.h"
#include "runs/run_rows.h"

#include <batchfetch/run.h>

#include <QAbstractTableModel>
#include <QCache>
#include <QPointer>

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

/// Returns the final URL as the table draws it. It is empty if it tells nothing new, has only the path after
/// a redirect within the origin, and otherwise starts with the host unless only the scheme has changed.
QString shortFinalUrl(const Row &row);
/// Returns found_at, but only the path of a page that has the origin of the row.
QString shortFoundAt(const Row &row);

/// The user's layout of one column. It is identified by name, which is stable across lists and releases.
struct ColumnLayout {
    QString name;
    /// The width is 0 until the user sets it.
    int width = 0;
    bool hidden = false;

    friend bool operator==(const ColumnLayout &, const ColumnLayout &) = default;
};

/// The time span of the timeline. Fetching rows again extends it.
struct TimeAxis {
    std::chrono::milliseconds now{0};
    std::optional<std::chrono::milliseconds> deadline;

    /// Returns the deadline, or the current time if the deadline is so distant that the bars would be tiny.
    [[nodiscard]] std::chrono::milliseconds end() const;
};

/// Has one row for each row of a Run, in input order. All rows of the list exist from the start, and those
/// that are found on pages are appended. Changes are applied in batches on a short timer.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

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
    SingleShotTimer m_changeTimer{[this] { applyChanges(); }, std::chrono::milliseconds(50)};
    std::optional<std::pair<int, int>> m_changedRows;
};

} // namespace batchfetch::ui
