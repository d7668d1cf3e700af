#pragma once

#include "results/row_table.h"

namespace batchfetch::ui {

class ColumnHeader;
class FrozenColumns;

/// The table of results, with what can be done to its selection. Rows here are those of the ResultsModel.
class ResultsView : public RowTable {
    Q_OBJECT

public:
    explicit ResultsView(ArrangedModel &model, QWidget *parent = nullptr);

    [[nodiscard]] ColumnHeader &columnHeader() const { return *m_header; }
    /// As they are shown, from the top.
    [[nodiscard]] QList<int> selectedRows() const;
    /// The selected row that the user is at, or -1.
    [[nodiscard]] int currentRow() const;
    /// From left to right, without the timeline.
    [[nodiscard]] QList<Column> shownColumns() const;
    void restoreInputOrder() { sortByColumn(-1, Qt::AscendingOrder); }
    /// The first that is not hidden, or -1.
    [[nodiscard]] int firstOwnColumn() const;
    /// Scrolls to the user's own columns, or back to the start.
    void toggleOwnColumns();
    /// Never sideways: rows are selected whole, and the columns in view are the user's choice.
    void scrollTo(const QModelIndex &index, ScrollHint hint = EnsureVisible) override;

    void copyRows();
    void copyUrls();
    /// Only ever an http or https URL, and without its credentials.
    void openUrl() const;

Q_SIGNALS:
    void selectionEdited();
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
    [[nodiscard]] QUrl currentUrl() const;
    void dropLargeSelection();
    void freezeColumns();

    ArrangedModel &m_model;
    ColumnHeader *m_header;
    /// Null until it is needed, since a second view of many rows costs time and memory.
    FrozenColumns *m_frozen = nullptr;
};

} // namespace batchfetch::ui
