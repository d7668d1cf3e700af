#include "results/arranged_model.h"

#include "common/background.h"

#include <numeric>

namespace batchfetch::ui {

ArrangedModel::ArrangedModel(ResultsModel &results, QObject *parent)
    : QAbstractProxyModel(parent), m_results(results)
{
    QAbstractProxyModel::setSourceModel(&results);
    m_liveTimer.setSingleShot(true);
    m_liveTimer.setInterval(std::chrono::milliseconds(300));
    m_liveTimer.callOnTimeout(this, &ArrangedModel::rearrange);
    m_slowTimer.setSingleShot(true);
    m_slowTimer.setInterval(std::chrono::milliseconds(400));
    m_slowTimer.callOnTimeout(this, [this] { Q_EMIT slownessChanged(true); });
    connect(&results, &ResultsModel::modelAboutToBeReset, this, [this] { beginResetModel(); });
    connect(&results, &ResultsModel::modelReset, this, &ArrangedModel::onSourceReset);
    connect(&results, &ResultsModel::dataChanged, this, &ArrangedModel::onSourceChanged);
    connect(&results, &ResultsModel::headerDataChanged, this, &ArrangedModel::headerDataChanged);
    setShown(arrange(results.table(), {}));
}

void ArrangedModel::setFilter(const RowFilter &filter)
{
    m_arrangement.filter = filter;
    arrangeAnew();
}

void ArrangedModel::sort(int column, Qt::SortOrder order)
{
    m_arrangement.sortColumn = column;
    m_arrangement.order = order;
    arrangeAnew();
}

QModelIndex ArrangedModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column) : QModelIndex();
}

int ArrangedModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int ArrangedModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_results.columnCount();
}

QModelIndex ArrangedModel::mapToSource(const QModelIndex &index) const
{
    return m_results.index(m_shown.value(index.row(), -1), index.column());
}

QModelIndex ArrangedModel::mapFromSource(const QModelIndex &index) const
{
    return this->index(m_placeOf.value(index.row(), -1), index.column());
}

QVariant ArrangedModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return m_results.headerData(section, orientation, role);
}

void ArrangedModel::setShown(QList<int> rows)
{
    m_shown = std::move(rows);
    m_placeOf.fill(-1, m_results.rowCount());
    for (int place = 0; place < m_shown.size(); ++place)
        m_placeOf[m_shown.at(place)] = place;
}

void ArrangedModel::onSourceReset()
{
    abandonWork();
    m_arrangement = {};
    setShown(arrange(m_results.table(), {}));
    endResetModel();
}

void ArrangedModel::onSourceChanged(const QModelIndex &first, const QModelIndex &last)
{
    if (m_arrangement.filter.isEmpty() && m_arrangement.sortColumn < 0 && isSettled()) {
        Q_EMIT dataChanged(mapFromSource(first), mapFromSource(last));
        return;
    }
    if (!m_shown.isEmpty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    m_outdated = true;
    if (!m_liveTimer.isActive())
        m_liveTimer.start();
}

void ArrangedModel::abandonWork()
{
    std::exchange(m_stop, {}).request_stop();
    m_working = m_outdated = false;
    m_slowTimer.stop();
    Q_EMIT slownessChanged(false);
}

void ArrangedModel::arrangeAnew()
{
    abandonWork();
    m_slowTimer.start();
    rearrange();
}

void ArrangedModel::rearrange()
{
    m_outdated = m_working;
    if (std::exchange(m_working, true))
        return;
    runInBackground(
        this,
        [table = m_results.table(), arrangement = m_arrangement, stop = m_stop.get_token()] {
            return arrange(table, arrangement, stop);
        },
        [this, stop = m_stop.get_token()](QList<int> rows) {
            if (stop.stop_requested())
                return;
            m_working = false;
            m_slowTimer.stop();
            Q_EMIT slownessChanged(false);
            if (rows != m_shown)
                apply(std::move(rows));
            if (m_outdated && !m_liveTimer.isActive())
                rearrange();
        });
}

void ArrangedModel::apply(QList<int> rows)
{
    Q_EMIT aboutToRearrange();
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const QModelIndexList before = persistentIndexList();
    QModelIndexList moved;
    for (const QModelIndex &index : before)
        moved.append(mapToSource(index));
    setShown(std::move(rows));
    for (QModelIndex &index : moved)
        index = mapFromSource(index);
    changePersistentIndexList(before, moved);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

} // namespace batchfetch::ui
