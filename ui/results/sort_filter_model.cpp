#include "results/sort_filter_model.h"

namespace batchfetch::ui {

SortFilterModel::SortFilterModel(ResultsModel &results, QObject *parent)
    : QAbstractProxyModel(parent), m_results(results)
{
    QAbstractProxyModel::setSourceModel(&results);
    connect(&results, &ResultsModel::modelAboutToBeReset, this, [this] { beginResetModel(); });
    connect(&results, &ResultsModel::modelReset, this, &SortFilterModel::onSourceReset);
    connect(&results, &ResultsModel::rowsInserted, this, &SortFilterModel::onSourceGrown);
    connect(&results, &ResultsModel::dataChanged, this, &SortFilterModel::onSourceChanged);
    connect(&results, &ResultsModel::headerDataChanged, this, &SortFilterModel::headerDataChanged);
    setShown(sortAndFilter(results.table(), {}));
}

void SortFilterModel::setFilter(const RowFilter &filter)
{
    m_sortFilter.filter = filter;
    restartUpdate();
}

void SortFilterModel::sort(int column, Qt::SortOrder order)
{
    m_sortFilter.sortColumn = column;
    m_sortFilter.order = order;
    restartUpdate();
}

QModelIndex SortFilterModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column) : QModelIndex();
}

int SortFilterModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int SortFilterModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : m_results.columnCount();
}

QModelIndex SortFilterModel::mapToSource(const QModelIndex &index) const
{
    return m_results.index(m_shown.value(index.row(), -1), index.column());
}

QModelIndex SortFilterModel::mapFromSource(const QModelIndex &index) const
{
    return this->index(m_positions.value(index.row(), -1), index.column());
}

QVariant SortFilterModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return m_results.headerData(section, orientation, role);
}

void SortFilterModel::setShown(QList<int> rows)
{
    m_shown = std::move(rows);
    m_positions.fill(-1, m_results.rowCount());
    for (int position = 0; position < m_shown.size(); ++position)
        m_positions[m_shown.at(position)] = position;
}

void SortFilterModel::onSourceReset()
{
    cancelUpdate();
    m_sortFilter = {};
    setShown(sortAndFilter(m_results.table(), {}));
    endResetModel();
}

void SortFilterModel::onSourceGrown()
{
    if (!showsAllInOrder())
        return updateSoon();
    beginInsertRows({}, rowCount(), m_results.rowCount() - 1);
    for (int row = rowCount(); row < m_results.rowCount(); ++row) {
        m_shown.append(row);
        m_positions.append(row);
    }
    endInsertRows();
}

bool SortFilterModel::showsAllInOrder() const
{
    return m_sortFilter.filter.isEmpty() && m_sortFilter.sortColumn < 0 && isUpToDate();
}

void SortFilterModel::onSourceChanged(const QModelIndex &first, const QModelIndex &last)
{
    if (showsAllInOrder()) {
        Q_EMIT dataChanged(mapFromSource(first), mapFromSource(last));
        return;
    }
    if (!m_shown.isEmpty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    updateSoon();
}

void SortFilterModel::updateSoon()
{
    m_outdated = true;
    if (!m_liveTimer.isActive())
        m_liveTimer.start();
}

void SortFilterModel::cancelUpdate()
{
    m_task.cancel();
    m_outdated = false;
    m_slowTimer.stop();
    Q_EMIT slownessChanged(false);
}

void SortFilterModel::restartUpdate()
{
    cancelUpdate();
    m_slowTimer.start();
    update();
}

void SortFilterModel::update()
{
    m_outdated = m_task.isRunning();
    if (m_outdated)
        return;
    m_task.start([table = m_results.table(), sortFilter = m_sortFilter](
                     const std::stop_token &stop) { return sortAndFilter(table, sortFilter, stop); },
                 [this](QList<int> rows) {
                     m_slowTimer.stop();
                     Q_EMIT slownessChanged(false);
                     if (rows != m_shown)
                         apply(std::move(rows));
                     if (m_outdated && !m_liveTimer.isActive())
                         update();
                 });
}

void SortFilterModel::apply(QList<int> rows)
{
    Q_EMIT aboutToReorder();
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
