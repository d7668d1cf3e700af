#include "results/history/history_pane.h"

#include "common/card_list.h"
#include "results/history/history_chart.h"

#include <QPushButton>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace batchfetch::ui {

HistoryPane::HistoryPane(QWidget *parent)
    : QWidget(parent), m_model(new HistoryModel(this)), m_chart(new HistoryChart),
      m_list(new CardList(tr("History"), *m_model)), m_compare(new QPushButton(tr("Compare with…")))
{
    m_compare->setAccessibleName(m_compare->text());
    m_compare->setToolTip(tr("Compare the run that is shown with a run file, or with an export"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(m_chart);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_compare);

    connect(m_compare, &QPushButton::clicked, this, &HistoryPane::compareRequested);
    connect(m_chart, &HistoryChart::chosen, this, &HistoryPane::chosen);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isShowing && m_list->selectedRow() >= 0)
            Q_EMIT chosen(m_model->items().at(m_list->selectedRow()).number);
    });
}

void HistoryPane::showRuns(const QList<RunSummary> &runs, int shown, bool isBusy)
{
    const QScopedValueRollback showing(m_isShowing, true);
    m_model->setItems({runs.rbegin(), runs.rend()});
    m_list->selectRow(m_model->rowOf(shown));
    m_chart->showRuns(runs, shown);
    setEnabled(!isBusy && !runs.isEmpty());
}

} // namespace batchfetch::ui
