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
    /// The first of those, as far as the verdict and the URL. None if they would leave the others no room.
    [[nodiscard]] QList<int> leadingColumns() const;
    /// Adds an entry for each column, which shows or hides it.
    void fillMenu(QMenu &menu);

Q_SIGNALS:
    void columnLayoutChanged();

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    [[nodiscard]] const QList<Column> &columns() const { return m_results.table().columns; }
    [[nodiscard]] int widthOf(qsizetype digits) const;
    [[nodiscard]] int widthOfUrls() const;
    [[nodiscard]] int usualWidth(const Column &column) const;
    [[nodiscard]] QHash<QString, int> chosenWidths() const;
    [[nodiscard]] QList<ColumnLayout> defaultLayout() const;
    [[nodiscard]] QList<ColumnLayout> withChange(QList<ColumnLayout> layout) const;
    void fitToView();
    void remember(int resizedSection = -1);

    const ResultsModel &m_results;
    QList<ColumnLayout> m_layout;
    int m_widthOfUrls = 0;
    bool m_applying = false;
};

} // namespace batchfetch::ui
