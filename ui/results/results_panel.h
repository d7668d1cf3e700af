#pragma once

#include "results/arranged_model.h"
#include "runs/store/run_file.h"

#include <QWidget>

class QSplitter;
class QTabWidget;
class QToolButton;

namespace batchfetch::ui {

class DetailsPane;
class FilterBar;
class HistoryPane;
class ResultsView;
class SummaryPane;

/// The filters, the table with the summary and the history beside it, and the details of the selected row.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPanel(ResultsModel &results, QWidget *parent = nullptr);

    [[nodiscard]] ResultsView &view() const { return *m_view; }
    [[nodiscard]] FilterBar &filterBar() const { return *m_filterBar; }
    [[nodiscard]] HistoryPane &history() const { return *m_history; }
    /// Between the table and the details.
    [[nodiscard]] QSplitter &splitter() const { return *m_splitter; }
    [[nodiscard]] const ArrangedModel &arranged() const { return *m_arranged; }

    void showHistory(const QList<RunSummary> &runs, int shown, bool isBusy);
    void toggleDetails() { setDetailsWanted(!m_detailsWanted); }
    void toggleSide();
    void goToSummary();
    void goToHistory();

Q_SIGNALS:
    /// The filter, the order, the rows that are shown or the selection.
    void changed();

private:
    void buildLayout();
    void applyFilter();
    void setDetailsWanted(bool wanted);
    void goTo(QWidget *pane);
    void refresh();

    ResultsModel &m_results;
    ArrangedModel *m_arranged;
    FilterBar *m_filterBar;
    QToolButton *m_inputOrder;
    QToolButton *m_ownColumns;
    QTabWidget *m_side;
    SummaryPane *m_summary;
    HistoryPane *m_history;
    QSplitter *m_splitter;
    ResultsView *m_view;
    DetailsPane *m_details;
    bool m_detailsWanted = true;
    bool m_sideWanted = true;
};

} // namespace batchfetch::ui
