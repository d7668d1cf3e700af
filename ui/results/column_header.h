#pragma once

#include "results/results_model.h"

#include <QHeaderView>

class QMenu;

namespace batchfetch::ui {

/// The table's header. It stores the order, width and visibility of columns by name, so that they still apply
/// to another list.
class ColumnHeader : public QHeaderView {
    Q_OBJECT

public:
    explicit ColumnHeader(const ResultsModel &results, QWidget *parent = nullptr);

    [[nodiscard]] const QList<ColumnLayout> &columnLayout() const { return m_layout; }
    /// Columns that `layout` does not name get their defaults.
    void setColumnLayout(QList<ColumnLayout> layout);
    /// Returns the visible columns from left to right.
    [[nodiscard]] QList<int> visibleColumns() const;
    /// Returns the visible columns up to the verdict and the URL, or none if they would fill most of the
    /// view.
    [[nodiscard]] QList<int> leadingColumns() const;
    /// Adds an entry for each column that shows or hides it.
    void fillMenu(QMenu &menu);

Q_SIGNALS:
    void columnLayoutChanged();
    void valueColumnRequested();

protected:
    void contextMenuEvent(QContextMenuEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    [[nodiscard]] const QList<Column> &columns() const { return m_results.table().columns; }
    [[nodiscard]] int widthOf(qsizetype digits) const;
    [[nodiscard]] int widthOfIndexes() const;
    void measureContent();
    [[nodiscard]] int defaultWidth(const Column &column) const;
    [[nodiscard]] QHash<QString, int> chosenWidths() const;
    [[nodiscard]] QList<ColumnLayout> defaultLayout() const;
    [[nodiscard]] QList<ColumnLayout> withColumnsOfRun(QList<ColumnLayout> layout) const;
    void fitToView();
    void shareWidth(QList<int> sections, int room, int widest);
    void storeLayout(int resizedSection = -1);

    const ResultsModel &m_results;
    QList<ColumnLayout> m_layout;
    /// The widths that the measured sections need to show their content.
    QMap<int, int> m_needed;
    /// The run's clock when a finished batch was last measured.
    std::chrono::milliseconds m_measuredAt{-1};
    bool m_applying = false;
};

} // namespace batchfetch::ui
