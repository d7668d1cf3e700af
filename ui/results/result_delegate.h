#pragma once

#include "results/arranged_model.h"

#include <QStyledItemDelegate>

namespace batchfetch::ui {

/// Adds what depends on the palette: a verdict's icon and colour, and the bars of the timeline.
class ResultDelegate : public QStyledItemDelegate {
public:
    ResultDelegate(const ArrangedModel &model, QObject *parent) : QStyledItemDelegate(parent), m_model(model)
    {
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem *option, const QModelIndex &index) const override;

private:
    void paintTimeline(QPainter &painter, const QStyleOptionViewItem &option, int row) const;

    const ArrangedModel &m_model;
};

} // namespace batchfetch::ui
