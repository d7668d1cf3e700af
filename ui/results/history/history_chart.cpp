#include "results/history/history_chart.h"

#include "common/look.h"

#include <QMouseEvent>
#include <QPainter>

namespace batchfetch::ui {
namespace {

constexpr qsizetype mostBars = 30;
constexpr int chartMargin = 6;

} // namespace

HistoryChart::HistoryChart(QWidget *parent) : QWidget(parent)
{
    setAccessibleName(tr("Chart of the rows that did not pass"));
    setFixedHeight(fontMetrics().height() * 7);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
}

void HistoryChart::showRuns(const QList<RunSummary> &runs, int shown)
{
    m_runs = runs.last(std::min(runs.size(), mostBars));
    m_shown = shown;
    QStringList counts;
    for (const RunSummary &run : std::as_const(m_runs))
        counts.append(formatCount(run.tally.notPassed()));
    setAccessibleDescription(tr("From the oldest run to the newest: %1").arg(counts.join(u", ")));
    update();
}

void HistoryChart::paintEvent(QPaintEvent * /*event*/)
{
    qsizetype most = 0;
    for (const RunSummary &run : std::as_const(m_runs))
        most = std::max(most, run.tally.notPassed());
    QPainter painter(this);
    painter.setPen(mutedText(palette()));
    painter.drawText(rect().adjusted(chartMargin, chartMargin, 0, 0), tr("Rows that did not pass"));

    for (qsizetype place = 0; place < m_runs.size(); ++place) {
        const Tally &tally = m_runs.at(place).tally;
        const QRectF slot = slotOf(place);
        const bool isShown = m_runs.at(place).number == m_shown;
        if (isShown)
            painter.fillRect(slot, withAlpha(palette().color(QPalette::Active, QPalette::Highlight), 60));
        const double gap = slot.width() / 6;
        const double room = slot.height() - fontMetrics().height() - 2;
        QRectF bar(slot.left() + gap, slot.bottom() - 2, slot.width() - 2 * gap, 2);
        if (tally.notPassed() == 0)
            painter.fillRect(bar, verdictColour(Verdict::Ok, palette()));
        else
            bar.moveTop(slot.bottom());
        for (const Verdict verdict : allVerdicts) {
            if (!needsAttention(verdict) || tally.count(verdict) == 0)
                continue;
            const double height = std::max(1.0, room * double(tally.count(verdict)) / double(most));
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
    for (qsizetype place = 0; place < m_runs.size(); ++place) {
        if (slotOf(place).contains(event->position())) {
            Q_EMIT chosen(m_runs.at(place).number);
            return;
        }
    }
}

QRectF HistoryChart::slotOf(qsizetype place) const
{
    const int top = chartMargin + fontMetrics().height() + 2;
    const double each = double(width() - 2 * chartMargin) / double(std::max<qsizetype>(6, m_runs.size()));
    return {chartMargin + each * double(place), double(top), each, double(height() - top - chartMargin)};
}

} // namespace batchfetch::ui
