#pragma once

#include "results/sort_filter_model.h"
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

/// Combines the filter bar, the table, the sidebar with the summary and the history, and the details pane.
class ResultsPanel : public QWidget {
    Q_OBJECT

public:
    /// The panes of the sidebar, in the order of their tabs.
    enum class Pane { Summary, History };

    explicit ResultsPanel(ResultsModel &results, QWidget *parent = nullptr);

    [[nodiscard]] ResultsView &view() const { return *m_view; }
    [[nodiscard]] FilterBar &filterBar() const { return *m_filterBar; }
    [[nodiscard]] SummaryPane &summary() const { return *m_summary; }
    [[nodiscard]] HistoryPane &history() const { return *m_history; }
    /// Returns the splitter between the table and the details.
    [[nodiscard]] QSplitter &splitter() const { return *m_splitter; }
    [[nodiscard]] const SortFilterModel &proxy() const { return *m_proxy; }

    void showHistory(const QList<RunSummary> &runs, int shown, bool isBusy);
    void toggleDetails() { setDetailsWanted(!m_detailsWanted); }
    void toggleSidebar();
    /// Shows a pane of the sidebar, and focuses it.
    void goTo(Pane pane);

Q_SIGNALS:
    /// Emitted when the filter, the order, the visible rows or the selection change.
    void changed();

private:
    void buildLayout();
    void applyFilter();
    void setDetailsWanted(bool wanted);
    void refresh();

    ResultsModel &m_results;
    SortFilterModel *m_proxy;
    FilterBar *m_filterBar;
    QToolButton *m_inputOrder;
    QToolButton *m_ownColumns;
    QTabWidget *m_sidebar;
    SummaryPane *m_summary;
    HistoryPane *m_history;
    QSplitter *m_splitter;
    ResultsView *m_view;
    DetailsPane *m_details;
    bool m_detailsWanted = true;
    bool m_sidebarWanted = true;
};

} // namespace batchfetch::ui
