#pragma once

#include <QAbstractListModel>

namespace batchfetch::ui {

/// A short list that is replaced whole, again and again. A reset would take the reader's place in it each
/// time.
template <typename Item>
class LiveListModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    [[nodiscard]] const QList<Item> &items() const { return m_items; }
    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_items.size());
    }

    void setItems(const QList<Item> &items)
    {
        const int before = static_cast<int>(m_items.size());
        const int after = static_cast<int>(items.size());
        if (after > before) {
            beginInsertRows({}, before, after - 1);
            m_items += items.sliced(before);
            endInsertRows();
        } else if (after < before) {
            beginRemoveRows({}, after, before - 1);
            m_items.resize(after);
            endRemoveRows();
        }
        const auto changed = std::mismatch(items.begin(), items.end(), m_items.cbegin()).first;
        m_items = items;
        if (changed != items.end())
            Q_EMIT dataChanged(index(static_cast<int>(changed - items.begin())),
                               index(std::min(before, after) - 1));
    }

private:
    QList<Item> m_items;
};

} // namespace batchfetch::ui
