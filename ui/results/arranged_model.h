#pragma once

#include "results/arrangement.h"
#include "results/results_model.h"

#include <QAbstractProxyModel>

namespace batchfetch::ui {

/// Sorts and filters a ResultsModel. QSortFilterProxyModel would do that on the GUI thread, and again for
/// every row that changes; this does it in the background, a few times a second at most.
class ArrangedModel : public QAbstractProxyModel {
    Q_OBJECT

public:
    explicit ArrangedModel(ResultsModel &results, QObject *parent = nullptr);
    ~ArrangedModel() override { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(ArrangedModel)

    void setFilter(const RowFilter &filter);
    void sort(int column, Qt::SortOrder order) override;

    [[nodiscard]] const ResultsModel &results() const { return m_results; }
    [[nodiscard]] const Arrangement &arrangement() const { return m_arrangement; }
    /// Source rows, as they are shown.
    [[nodiscard]] const QList<int> &shownRows() const { return m_shown; }
    [[nodiscard]] bool isSettled() const { return !m_working && !m_outdated; }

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
    /// Before the selection model hears of it.
    void aboutToRearrange();
    /// Whether a new order or filter is taking so long that the user should be told.
    void slownessChanged(bool isSlow);

private:
    void setShown(QList<int> rows);
    void onSourceReset();
    void onSourceChanged(const QModelIndex &first, const QModelIndex &last);
    void abandonWork();
    void arrangeAnew();
    void rearrange();
    void apply(QList<int> rows);

    ResultsModel &m_results;
    Arrangement m_arrangement;
    QList<int> m_shown;
    QList<int> m_placeOf; // by source row; -1 if it is filtered out
    QTimer m_liveTimer;
    QTimer m_slowTimer;
    std::stop_source m_stop; // of the work on the present rows and arrangement
    bool m_working = false;
    bool m_outdated = false;
};

} // namespace batchfetch::ui
