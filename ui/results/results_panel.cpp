#include "results/results_panel.h"

#include "details/details_pane.h"
#include "results/column_header.h"
#include "results/filter_bar.h"
#include "results/results_view.h"

#include <QGridLayout>
#include <QSplitter>
#include <QToolButton>

namespace batchfetch::ui {

ResultsPanel::ResultsPanel(ResultsModel &results, QWidget *parent)
    : QWidget(parent), m_results(results), m_arranged(new ArrangedModel(results, this)),
      m_filterBar(new FilterBar), m_inputOrder(new QToolButton), m_splitter(new QSplitter),
      m_view(new ResultsView(*m_arranged)), m_details(new DetailsPane)
{
    m_inputOrder->setText(tr("Input order"));
    m_inputOrder->setAccessibleName(tr("Back to input order"));
    m_splitter->addWidget(m_view);
    m_splitter->addWidget(m_details);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setSizes({2000, 1000});

    auto *grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(m_filterBar, 0, 0);
    grid->addWidget(m_inputOrder, 0, 1);
    grid->addWidget(m_splitter, 1, 0, 1, 2);
    grid->setRowStretch(1, 1);
    grid->setColumnStretch(0, 1);

    connect(m_filterBar, &FilterBar::changed, this, [this] {
        m_arranged->setFilter(m_filterBar->filter());
        refresh();
    });
    connect(m_inputOrder, &QToolButton::clicked, m_view, &ResultsView::restoreInputOrder);
    connect(m_details, &DetailsPane::closeRequested, this, [this] { setDetailsWanted(false); });
    connect(m_view, &ResultsView::activated, this, [this] { setDetailsWanted(true); });
    connect(&results, &ResultsModel::modelReset, m_filterBar, &FilterBar::clear);
    connect(&results, &ResultsModel::dataChanged, this, &ResultsPanel::refresh);
    connect(m_view, &ResultsView::selectionEdited, this, &ResultsPanel::refresh);
    connect(&m_view->columnHeader(), &QHeaderView::sortIndicatorChanged, this, &ResultsPanel::refresh);
    refresh();
}

void ResultsPanel::setDetailsWanted(bool wanted)
{
    m_detailsWanted = wanted;
    refresh();
}

void ResultsPanel::refresh()
{
    m_filterBar->showCounts(m_results.tally(), m_results.rowCount());
    m_filterBar->setVisible(m_results.rowCount() > 0);
    m_inputOrder->setVisible(m_view->columnHeader().sortIndicatorSection() >= 0);
    const int row = m_detailsWanted ? m_view->currentRow() : -1;
    if (row >= 0)
        m_details->showRow(m_results.table(), m_results.rowAt(row));
    m_details->setVisible(row >= 0);
    Q_EMIT changed();
}

} // namespace batchfetch::ui
