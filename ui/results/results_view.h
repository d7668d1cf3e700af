#pragma once

#include "results/row_table.h"

class QMenu;

namespace batchfetch::ui {

class ColumnHeader;
class FrozenColumns;

/// The results table, with the actions on its selection. Row numbers are those of the ResultsModel.
class ResultsView : public RowTable {
    Q_OBJECT

public:
    explicit ResultsView(SortFilterModel &model, QWidget *parent = nullptr);

    [[nodiscard]] ColumnHeader &columnHeader() const { return *m_header; }
    /// Returns the selected rows in display order.
    [[nodiscard]] QList<int> selectedRows() const;
    [[nodiscard]] QList<qsizetype> selectionInInputOrder() const;
    /// Returns the current row of the selection, or -1 if nothing is selected.
    [[nodiscard]] int currentRow() const;
    /// Returns the visible columns from left to right, without the timeline.
    [[nodiscard]] QList<Column> shownColumns() const;
    void restoreInputOrder() { sortByColumn(-1, Qt::AscendingOrder); }
    /// Returns the first visible column of the user's own, or -1.
    [[nodiscard]] int firstOwnColumn() const;
    /// Scrolls to the user's own columns, or back to the start.
    void toggleOwnColumns();
    /// Scrolls only vertically, because whole rows are selected and the user chooses which columns are in
    /// view.
    void scrollTo(const QModelIndex &index, ScrollHint hint = EnsureVisible) override;

    void copyRows() { copy(shownColumns()); }
    /// Selects the first row after the selection that is still open, and returns false if there is none.
    bool selectNextOpenRow();

Q_SIGNALS:
    void selectionEdited();
    /// A slot may add entries to the context menu.
    void menuOpening(QMenu *menu);
    void fetchAgainRequested();
    void copyFailed(const QString &message);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void updateGeometries() override;

private:
    [[nodiscard]] const ResultTable &table() const { return m_model.results().table(); }
    void copy(const QList<Column> &columns);
    void dropLargeSelection();
    void freezeColumns();

    SortFilterModel &m_model;
    ColumnHeader *m_header;
    /// It is created on demand, because a second view of many rows costs time and memory.
    FrozenColumns *m_frozen = nullptr;
};

} // namespace batchfetch::ui
