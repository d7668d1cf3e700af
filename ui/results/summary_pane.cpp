#include "results/summary_pane.h"

#include "common/card_list.h"

#include <QBoxLayout>
#include <QRadioButton>

namespace batchfetch::ui {
namespace {

/// A caption is a group without rows.
SummaryGroup caption(const QString &headline, const QString &detail = {})
{
    return {.group = {}, .headline = headline, .advice = detail};
}

QList<SummaryGroup> itemsByCause(const Summary &summary, bool isComplete)
{
    QList<SummaryGroup> items = summary.byCause;
    const qsizetype failures =
        std::ranges::count_if(items, [](const SummaryGroup &each) { return !passed(each.verdict); });
    if (failures < items.size())
        items.insert(failures, caption(Text::tr("Passed, but redirected")));
    if (failures == 0 && summary.decided.isEmpty()) {
        items.prepend(isComplete ? caption(Text::tr("Nothing to fix"),
                                           Text::tr("Every row that was fetched has passed."))
                                 : caption(Text::tr("Nothing to fix so far")));
    }
    if (!summary.decided.isEmpty())
        items.append(caption(Text::tr("Decided")));
    items += summary.decided;
    if (!summary.remarks.isEmpty())
        items.append(caption(Text::tr("Remarks")));
    return items + summary.remarks;
}

QList<SummaryGroup> itemsByHost(const Summary &summary)
{
    QList<SummaryGroup> items = summary.byHost;
    if (items.isEmpty())
        items.append(caption(Text::tr("No host has a problem")));
    if (summary.hostsLeftOut > 0) {
        items.append(caption(
            counted(summary.hostsLeftOut, Text::tr("And %1 more host"), Text::tr("And %1 more hosts")),
            Text::tr("Type a host's name into the filter to see its rows.")));
    }
    return items;
}

} // namespace

SummaryPane::SummaryPane(QWidget *parent) : QWidget(parent), m_list(new CardList(tr("Summary")))
{
    auto *choices = new QHBoxLayout;
    choices->setContentsMargins(8, 4, 8, 4);
    choices->setSpacing(14);
    for (const bool byHost : {false, true}) {
        auto *choice = new QRadioButton(byHost ? tr("By host") : tr("By cause"));
        choice->setAccessibleName(choice->text());
        choice->setChecked(byHost == m_byHost);
        connect(choice, &QRadioButton::clicked, this, [this, byHost] {
            m_byHost = byHost;
            // The chosen card disappears, and nothing else would show that the table is filtered by it.
            if (m_chosen != RowGroup())
                Q_EMIT chosen({});
            showSummary();
        });
        choices->addWidget(choice);
    }
    choices->addStretch();
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(choices);
    layout->addWidget(m_list);
    connect(m_list, &CardList::itemSelectionChanged, this,
            [this] { Q_EMIT chosen(m_groups.value(m_list->selectedRow())); });
    connect(m_list, &CardList::pressed, this, &SummaryPane::chooseAgain);
    connect(m_list, &CardList::actionClicked, this,
            [this](int row) { Q_EMIT browserRequested(m_groups.at(row)); });
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &CardList::customContextMenuRequested, this, [this](const QPoint &place) {
        chooseAgain();
        if (m_chosen != RowGroup())
            Q_EMIT menuRequested(m_list->viewport()->mapToGlobal(place));
    });
}

void SummaryPane::showRows(const RunRows &rows)
{
    m_pendingRows = rows;
    // The groups of the previous run must not stay clickable.
    if (std::exchange(m_runId, rows.runId()) != rows.runId()) {
        m_grouping.cancel();
        m_summary.reset();
        showSummary();
    }
    if (rows.tally().total() == rows.count())
        m_throttle.stop();
    groupRows();
}

void SummaryPane::setChosen(RowGroup group)
{
    m_chosen = group;
    showSummary();
}

void SummaryPane::chooseAgain()
{
    if (m_chosen != RowGroup())
        Q_EMIT chosen(m_chosen);
}

void SummaryPane::setBrowserEnabled(bool enabled)
{
    m_list->setActionsEnabled(enabled);
}

void SummaryPane::groupRows()
{
    if (!m_pendingRows || m_grouping.isRunning() || m_throttle.isActive())
        return;
    m_throttle.start();
    const RunRows rows = *std::exchange(m_pendingRows, std::nullopt);
    m_grouping.start([rows] { return Summary::of(rows); },
                     [this, isComplete = rows.tally().total() == rows.count()](const Summary &summary) {
                         m_summary = summary;
                         m_isComplete = isComplete;
                         showSummary();
                         groupRows();
                     });
}

void SummaryPane::showSummary()
{
    QList<SummaryGroup> items;
    if (m_summary)
        items = m_byHost ? itemsByHost(*m_summary) : itemsByCause(*m_summary, m_isComplete);
    QList<Card> cards;
    m_groups.clear();
    for (const SummaryGroup &item : std::as_const(items)) {
        cards.append({item.headline, QString(item.advice + u' ' + item.tip).trimmed(),
                      item.rows > 0 ? std::optional(item.verdict) : std::nullopt,
                      item.suitsBrowser ? tr("Ask a browser") : QString()});
        m_groups.append(item.group);
    }
    m_list->setCards(cards, m_chosen == RowGroup() ? -1 : static_cast<int>(m_groups.indexOf(m_chosen)));
    // Once a group has no rows left, it must not leave an empty table behind.
    if (m_summary && m_chosen != RowGroup() && !m_groups.contains(m_chosen) && m_isComplete)
        Q_EMIT chosen({});
}

} // namespace batchfetch::ui
