#pragma once

#include "results/column_layout.h"
#include "results/results_model.h"

#include <QHeaderView>

class QMenu;

namespace batchfetch::ui {

/// The table's header. It remembers order, widths and what is hidden by the columns' names, so a layout
/// outlasts a change of list.
class ColumnHeader : public QHeaderView {
    Q_OBJECT

public:
    explicit ColumnHeader(const ResultsModel &results, QWidget *parent = nullptr);

    [[nodiscard]] const QList<ColumnLayout> &columnLayout() const { return m_layout; }
    /// Columns that it does not name get their defaults.
    void setColumnLayout(QList<ColumnLayout> layout);
    /// From left to right.
    [[nodiscard]] QList<int> visibleColumns() const;
    /// Adds an entry for each column, which shows or hides it.
    void fillMenu(QMenu &menu);

Q_SIGNALS:
    void columnLayoutChanged();

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    [[nodiscard]] int urlWidth() const;
    [[nodiscard]] int widthOf(qsizetype digits) const;
    [[nodiscard]] QList<ColumnLayout> defaultLayout() const;
    [[nodiscard]] QList<ColumnLayout> withChange(QList<ColumnLayout> layout) const;
    void remember();

    const ResultsModel &m_results;
    QList<ColumnLayout> m_layout;
    bool m_applying = false;
};

} // namespace batchfetch::ui
