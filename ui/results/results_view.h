#pragma once

#include "results/arranged_model.h"

#include <QTableView>

namespace batchfetch::ui {

class ColumnHeader;

/// The table of results, with what can be done to its selection. Rows here are those of the ResultsModel.
class ResultsView : public QTableView {
    Q_OBJECT

public:
    explicit ResultsView(ArrangedModel &model, QWidget *parent = nullptr);

    [[nodiscard]] ColumnHeader &columnHeader() const { return *m_header; }
    /// As they are shown, from the top.
    [[nodiscard]] QList<int> selectedRows() const;
    /// The selected row that the user is at, or -1.
    [[nodiscard]] int currentRow() const;
    /// "+NAME" for each column in view that an export has only on request.
    [[nodiscard]] QStringList furtherColumns() const;
    void restoreInputOrder() { sortByColumn(-1, Qt::AscendingOrder); }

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
    void dataChanged(const QModelIndex &first, const QModelIndex &last, const QList<int> &roles) override;

private:
    [[nodiscard]] const ResultTable &table() const { return m_model.results().table(); }
    void copy(const QList<Column> &columns);
    [[nodiscard]] QUrl currentUrl() const;
    void dropLargeSelection();

    ArrangedModel &m_model;
    ColumnHeader *m_header;
};

} // namespace batchfetch::ui
