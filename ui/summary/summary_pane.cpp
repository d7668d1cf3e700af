#include "summary/summary_pane.h"

#include "common/background.h"
#include "common/card_list.h"

#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace batchfetch::ui {

SummaryPane::SummaryPane(QWidget *parent)
    : QWidget(parent), m_model(new SummaryModel(this)), m_list(new CardList(tr("Summary"), *m_model))
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_list);
    setFocusProxy(m_list);
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(500));
    m_pause.callOnTimeout(this, &SummaryPane::groupRows);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (!m_isShowing)
            Q_EMIT chosen(m_model->items().value(m_list->selectedRow()).group);
    });
}

void SummaryPane::showRows(const RunRows &rows)
{
    m_waiting = rows;
    // The groups of another run must not be there to click on.
    if (std::exchange(m_runId, rows.runId()) != rows.runId())
        showFindings({}, RunRows());
    if (rows.tally().total() == rows.count())
        m_pause.stop();
    groupRows();
}

void SummaryPane::setChosen(RowGroup group)
{
    const QScopedValueRollback showing(m_isShowing, true);
    m_chosen = group;
    m_list->selectRow(m_model->rowOf(group));
}

void SummaryPane::groupRows()
{
    if (!m_waiting || m_isWorking || m_pause.isActive())
        return;
    m_isWorking = true;
    m_pause.start();
    const RunRows rows = *std::exchange(m_waiting, std::nullopt);
    runInBackground(
        this, [rows] { return Findings::of(rows); },
        [this, rows](const Findings &findings) {
            m_isWorking = false;
            if (rows.runId() == m_runId)
                showFindings(findings, rows);
            groupRows();
        });
}

void SummaryPane::showFindings(const Findings &findings, const RunRows &rows)
{
    const QScopedValueRollback showing(m_isShowing, true);
    m_model->show(findings, rows);
    setChosen(m_chosen);
}

} // namespace batchfetch::ui
