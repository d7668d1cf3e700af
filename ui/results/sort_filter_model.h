#pragma once

#include "base/single_shot_timer.h"
#include "common/background.h"
#include "results/sort_filter.h"

#include <QAbstractProxyModel>

namespace batchfetch::ui {

/// Sorts and filters a ResultsModel in the background, at most a few times a second. QSortFilterProxyModel
/// would do it on the GUI thread, and again for every row that changes.
class SortFilterModel : public QAbstractProxyModel {
    Q_OBJECT

public:
    explicit SortFilterModel(ResultsModel &results, QObject *parent = nullptr);

    void setFilter(const RowFilter &filter);
    void sort(int column, Qt::SortOrder order) override;

    [[nodiscard]] const ResultsModel &results() const { return m_results; }
    [[nodiscard]] const SortFilter &sortFilter() const { return m_sortFilter; }
    /// Returns the source rows that pass the filter, in display order.
    [[nodiscard]] const QList<int> &shownRows() const { return m_shown; }
    [[nodiscard]] bool isUpToDate() const { return !m_task.isRunning() && !m_outdated; }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex & /*child*/) const override { return {}; }
    [[nodiscard]] bool hasChildren(const QModelIndex &parent = {}) const override
    {
        return rowCount(parent) > 0;
    }
    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QModelIndex mapToSource(const QModelIndex &index) const override;
    [[nodiscard]] QModelIndex mapFromSource(const QModelIndex &index) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// Emitted before layoutAboutToBeChanged(), which the selection model reacts to.
    void aboutToReorder();
    /// Reports whether sorting or filtering is taking so long that the user should be told.
    void slownessChanged(bool isSlow);

private:
    void setShown(QList<int> rows);
    void onSourceReset();
    void onSourceGrown();
    [[nodiscard]] bool showsAllInOrder() const;
    void updateSoon();
    void onSourceChanged(const QModelIndex &first, const QModelIndex &last);
    void cancelUpdate();
    void restartUpdate();
    void update();
    void apply(QList<int> rows);

    ResultsModel &m_results;
    SortFilter m_sortFilter;
    QList<int> m_shown;
    /// The position of each source row, or -1 if it is filtered out.
    QList<int> m_positions;
    SingleShotTimer m_liveTimer{[this] { update(); }, std::chrono::milliseconds(300)};
    SingleShotTimer m_slowTimer{[this] { Q_EMIT slownessChanged(true); }, std::chrono::milliseconds(400)};
    LatestTask m_task{this};
    /// Whether rows have changed since the last update started.
    bool m_outdated = false;
};

} // namespace batchfetch::ui
