#include "results/results_panel.h"

#include "results/column_header.h"
#include "results/details_pane.h"
#include "results/filter_bar.h"
#include "results/history_pane.h"
#include "results/results_view.h"
#include "results/summary_pane.h"

#include <QLabel>
#include <QListView>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

namespace batchfetch::ui {

ResultsPanel::ResultsPanel(ResultsModel &results, QWidget *parent)
    : QWidget(parent), m_results(results), m_proxy(new SortFilterModel(results, this)),
      m_filterBar(new FilterBar), m_inputOrder(new QToolButton), m_ownColumns(new QToolButton),
      m_sidebar(new QTabWidget), m_summary(new SummaryPane), m_history(new HistoryPane),
      m_splitter(new QSplitter(Qt::Vertical)), m_view(new ResultsView(*m_proxy)), m_details(new DetailsPane)
{
    buildLayout();
    connect(m_filterBar, &FilterBar::changed, this, &ResultsPanel::applyFilter);
    connect(m_summary, &SummaryPane::chosen, m_filterBar, &FilterBar::chooseGroup);
    connect(m_summary, &SummaryPane::chosen, m_view, &ResultsView::clearSelection);
    connect(m_inputOrder, &QToolButton::clicked, m_view, &ResultsView::restoreInputOrder);
    connect(m_ownColumns, &QToolButton::clicked, m_view, &ResultsView::toggleOwnColumns);
    connect(m_details, &DetailsPane::closeRequested, this, [this] { setDetailsWanted(false); });
    connect(m_view, &ResultsView::activated, this, [this] { setDetailsWanted(true); });

    const auto summarise = [this] { m_summary->showRows(m_results.table().rows); };
    connect(&results, &ResultsModel::modelReset, m_filterBar, &FilterBar::clear);
    connect(&results, &ResultsModel::modelReset, this, summarise);
    connect(&results, &ResultsModel::dataChanged, this, summarise);
    connect(&results, &ResultsModel::dataChanged, this, &ResultsPanel::refresh);
    connect(m_view, &ResultsView::selectionEdited, this, &ResultsPanel::refresh);
    connect(m_view->horizontalScrollBar(), &QScrollBar::valueChanged, this, &ResultsPanel::refresh);
    connect(m_view->horizontalScrollBar(), &QScrollBar::rangeChanged, this, &ResultsPanel::refresh,
            Qt::QueuedConnection);
    connect(&m_view->columnHeader(), &QHeaderView::sortIndicatorChanged, this, &ResultsPanel::refresh);
    connect(&m_view->columnHeader(), &ColumnHeader::columnLayoutChanged, this, [this] {
        if (m_view->columnHeader().visibleColumns() != m_proxy->sortFilter().filter.columns)
            applyFilter();
    });
    refresh();
}

void ResultsPanel::showHistory(const QList<RunSummary> &runs, int shown, bool isBusy)
{
    m_history->showRuns(runs, shown, isBusy);
    m_sidebar->setTabText(m_sidebar->indexOf(m_history),
                          runs.size() > 1 ? tr("History (%1)").arg(formatCount(runs.size())) : tr("History"));
}

void ResultsPanel::toggleSidebar()
{
    m_sidebarWanted = !m_sidebarWanted;
    refresh();
}

void ResultsPanel::buildLayout()
{
    m_inputOrder->setText(tr("Input order"));
    m_inputOrder->setAccessibleName(tr("Back to input order"));
    m_ownColumns->setAccessibleName(tr("Scroll to your own columns, or back"));
    m_ownColumns->setToolTip(m_ownColumns->accessibleName());
    auto *working = new QLabel(tr("Working…"));
    m_filterBar->addTool(working);
    working->hide();
    connect(m_proxy, &SortFilterModel::slownessChanged, working, [this, working](bool isSlow) {
        working->setVisible(isSlow);
        isSlow ? setCursor(Qt::BusyCursor) : unsetCursor();
    });
    m_filterBar->addTool(m_inputOrder);
    m_filterBar->addTool(m_ownColumns);
    m_sidebar->setAccessibleName(tr("Summary and history"));
    m_sidebar->addTab(m_summary, tr("Summary"));
    m_sidebar->addTab(m_history, tr("History"));
    m_splitter->addWidget(m_view);
    m_splitter->addWidget(m_details);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setSizes({2000, 1000});

    auto *columns = new QSplitter;
    columns->addWidget(m_sidebar);
    columns->addWidget(m_splitter);
    columns->setChildrenCollapsible(false);
    columns->setStretchFactor(1, 1);
    columns->setSizes({fontMetrics().horizontalAdvance(u'0') * 36, 1});
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->addWidget(m_filterBar);
    rows->addWidget(columns, 1);
}

void ResultsPanel::applyFilter()
{
    RowFilter filter = m_filterBar->filter();
    filter.columns = m_view->columnHeader().visibleColumns();
    m_proxy->setFilter(filter);
    m_summary->setChosen(filter.group);
    refresh();
}

void ResultsPanel::setDetailsWanted(bool wanted)
{
    m_detailsWanted = wanted;
    refresh();
}

void ResultsPanel::goTo(Pane pane)
{
    m_sidebarWanted = true;
    refresh();
    m_sidebar->setCurrentIndex(static_cast<int>(pane));
    m_sidebar->currentWidget()->findChild<QListView *>()->setFocus();
    // A decision then applies to the chosen group, and not to rows that were selected earlier.
    if (pane == Pane::Summary)
        m_summary->chooseAgain();
}

void ResultsPanel::refresh()
{
    const RunRows &rows = m_results.table().rows;
    m_filterBar->showCounts(rows, m_proxy->rowCount());
    m_inputOrder->setVisible(m_view->columnHeader().sortIndicatorSection() >= 0);
    m_ownColumns->setVisible(m_view->firstOwnColumn() >= 0 && m_view->horizontalScrollBar()->maximum() > 0);
    m_ownColumns->setText(m_view->horizontalScrollBar()->value() > 0 ? tr("◂ Results")
                                                                     : tr("Your columns ▸"));
    m_sidebar->setVisible(m_sidebarWanted && rows.count() > 0 && rows.phase(0) != Phase::Preview);
    const int row = m_detailsWanted ? m_view->currentRow() : -1;
    if (row >= 0)
        m_details->showRow(m_results.table(), m_results.rowAt(row));
    // The details take space from the table, which may hide the row that they are about.
    if (row >= 0 && m_details->isHidden())
        QTimer::singleShot(0, m_view, [this] { m_view->scrollTo(m_view->currentIndex()); });
    m_details->setVisible(row >= 0);
    Q_EMIT changed();
}

} // namespace batchfetch::ui
