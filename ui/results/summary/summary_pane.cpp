#include "results/summary/summary_pane.h"

#include "common/background.h"
#include "common/card_list.h"

#include <QBoxLayout>
#include <QRadioButton>
#include <QScopedValueRollback>

namespace batchfetch::ui {

SummaryPane::SummaryPane(QWidget *parent)
    : QWidget(parent), m_model(new SummaryModel(this)), m_list(new CardList(tr("Summary"), *m_model))
{
    using enum SummaryModel::Grouping;
    auto *choices = new QHBoxLayout;
    choices->setContentsMargins(8, 4, 8, 4);
    choices->setSpacing(14);
    for (const auto &[grouping, text] :
         {std::pair(ByCause, tr("By cause")), std::pair(ByHost, tr("By host"))}) {
        auto *choice = new QRadioButton(text);
        choice->setAccessibleName(text);
        choice->setChecked(grouping == m_grouping);
        connect(choice, &QRadioButton::clicked, this, [this, wanted = grouping] {
            m_grouping = wanted;
            // Nothing would show any more that the table is filtered by it.
            if (m_chosen != RowGroup())
                Q_EMIT chosen({});
            showFindings();
        });
        choices->addWidget(choice);
    }
    choices->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(choices);
    layout->addWidget(m_list);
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
    if (std::exchange(m_runId, rows.runId()) != rows.runId()) {
        m_findings.reset();
        showFindings();
    }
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
        this, [rows] { return Summary::of(rows); },
        [this, runId = rows.runId(),
         isComplete = rows.tally().total() == rows.count()](const Summary &findings) {
            m_isWorking = false;
            if (runId == m_runId) {
                m_findings = findings;
                m_isComplete = isComplete;
                showFindings();
            }
            groupRows();
        });
}

void SummaryPane::showFindings()
{
    const QScopedValueRollback showing(m_isShowing, true);
    if (m_findings)
        m_model->show(*m_findings, m_grouping, m_isComplete);
    else
        m_model->setItems({});
    setChosen(m_chosen);
}

} // namespace batchfetch::ui
