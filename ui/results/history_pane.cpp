#include "results/history_pane.h"

#include "common/card_list.h"
#include "common/widgets.h"

#include <QDateTime>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

namespace batchfetch::ui {

/// Draws a bar for each of the latest runs. It counts only rows that did not pass, since the others would
/// dwarf them.
class HistoryChart : public QWidget {
public:
    explicit HistoryChart(HistoryPane &pane);

    void showRuns(const QList<RunSummary> &runs, int shown);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    static constexpr qsizetype maxBars = 30;
    static constexpr int chartMargin = 6;

    [[nodiscard]] QRectF slotOf(qsizetype position) const;

    HistoryPane &m_pane;
    QList<RunSummary> m_runs;
    int m_shown = 0;
};

HistoryChart::HistoryChart(HistoryPane &pane) : m_pane(pane)
{
    setAccessibleName(Text::tr("Chart of the rows that did not pass"));
    setFixedHeight(fontMetrics().height() * 7);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
}

void HistoryChart::showRuns(const QList<RunSummary> &runs, int shown)
{
    m_runs = runs.last(std::min(runs.size(), maxBars));
    m_shown = shown;
    QStringList counts;
    for (const RunSummary &run : std::as_const(m_runs))
        counts.append(formatCount(run.tally.notPassed()));
    setAccessibleDescription(Text::tr("From the oldest run to the newest: %1").arg(counts.join(u", ")));
    update();
}

void HistoryChart::paintEvent(QPaintEvent * /*event*/)
{
    qsizetype tallest = 0;
    for (const RunSummary &run : std::as_const(m_runs))
        tallest = std::max(tallest, run.tally.notPassed());
    QPainter painter(this);
    painter.setPen(mutedText(palette()));
    painter.drawText(rect().adjusted(chartMargin, chartMargin, 0, 0), Text::tr("Rows that did not pass"));

    for (qsizetype position = 0; position < m_runs.size(); ++position) {
        const Tally &tally = m_runs.at(position).tally;
        const QRectF slot = slotOf(position);
        const bool isShown = m_runs.at(position).number == m_shown;
        if (isShown)
            painter.fillRect(slot, withAlpha(palette().color(QPalette::Active, QPalette::Highlight), 60));
        const double gap = slot.width() / 6;
        const double maxHeight = slot.height() - fontMetrics().height() - 2;
        QRectF bar(slot.left() + gap, slot.bottom() - 2, slot.width() - 2 * gap, 2);
        if (tally.notPassed() == 0)
            painter.fillRect(bar, verdictColour(Verdict::Ok, palette()));
        else
            bar.moveTop(slot.bottom());
        for (const Verdict verdict : allVerdicts) {
            if (!needsAttention(verdict) || tally.count(verdict) == 0)
                continue;
            const double height = std::max(1.0, maxHeight * double(tally.count(verdict)) / double(tallest));
            bar = {bar.left(), bar.top() - height, bar.width(), height};
            painter.fillRect(bar, verdictColour(verdict, palette()));
        }
        const QString count = formatCount(tally.notPassed());
        if (const int width = fontMetrics().horizontalAdvance(count); width < slot.width())
            painter.drawText(QPointF(slot.center().x() - width / 2.0, bar.top() - 3), count);
    }
}

void HistoryChart::mousePressEvent(QMouseEvent *event)
{
    for (qsizetype position = 0; position < m_runs.size(); ++position) {
        if (slotOf(position).contains(event->position())) {
            Q_EMIT m_pane.chosen(m_runs.at(position).number);
            return;
        }
    }
}

QRectF HistoryChart::slotOf(qsizetype position) const
{
    const int top = chartMargin + fontMetrics().height() + 2;
    const double each = double(width() - 2 * chartMargin) / double(std::max<qsizetype>(6, m_runs.size()));
    return {chartMargin + each * double(position), double(top), each, double(height() - top - chartMargin)};
}

QString formatStart(const QString &started)
{
    return QDateTime::fromString(started, Qt::ISODate)
        .toLocalTime()
        .toString(QStringLiteral("d MMM yyyy, HH:mm"));
}

HistoryPane::HistoryPane(QWidget *parent)
    : QWidget(parent), m_chart(new HistoryChart(*this)), m_list(new CardList(tr("History")))
{
    QPushButton *compare =
        pushButton(tr("Compare with…"), tr("Compare this run with a run file or an export"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(m_chart);
    layout->addWidget(m_list, 1);
    layout->addWidget(compare);

    connect(compare, &QPushButton::clicked, this, &HistoryPane::compareRequested);
    connect(m_list, &CardList::itemSelectionChanged, this, [this] {
        if (m_list->selectedRow() >= 0)
            Q_EMIT chosen(m_numbers.at(m_list->selectedRow()));
    });
}

void HistoryPane::showRuns(const QList<RunSummary> &runs, int shown, bool isBusy)
{
    QList<Card> cards;
    m_numbers.clear();
    for (const RunSummary &run : runs) {
        cards.prepend({tr("Run %1 · %2").arg(QString::number(run.number), formatStart(run.started)),
                       run.tally.describeVerdicts(), run.tally.worstVerdict()});
        m_numbers.prepend(run.number);
    }
    m_list->setCards(cards, static_cast<int>(m_numbers.indexOf(shown)));
    m_chart->showRuns(runs, shown);
    setEnabled(!isBusy && !runs.isEmpty());
}

} // namespace batchfetch::ui
