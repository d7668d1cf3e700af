#pragma once

#include "runs/store/run_file.h"

#include <QWidget>

namespace batchfetch::ui {

/// A bar for each of the latest runs, with its rows that did not pass. Those that did would dwarf them.
class HistoryChart : public QWidget {
    Q_OBJECT

public:
    explicit HistoryChart(QWidget *parent = nullptr);

    /// The oldest first.
    void showRuns(const QList<RunSummary> &runs, int shown);

Q_SIGNALS:
    void chosen(int number);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    [[nodiscard]] QRectF slotOf(qsizetype place) const;

    QList<RunSummary> m_runs;
    int m_shown = 0;
};

} // namespace batchfetch::ui
