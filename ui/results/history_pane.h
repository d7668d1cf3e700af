#pragma once

#include "runs/store/run_file.h"

#include <QWidget>

namespace batchfetch::ui {

class CardList;
class HistoryChart;

/// Formats a run's start time in the user's time zone, as in "29 Dec 2026, 08:31".
QString formatStart(const QString &started);

/// Lists a tab's runs, newest first, below a chart of them.
class HistoryPane : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPane(QWidget *parent = nullptr);

    /// `runs` is ordered from oldest to newest. While the tab is busy, no other run can be chosen.
    void showRuns(const QList<RunSummary> &runs, int shown, bool isBusy);

Q_SIGNALS:
    void chosen(int number);
    void compareRequested();

private:
    HistoryChart *m_chart;
    CardList *m_list;
    /// The run number of each card.
    QList<int> m_numbers;
};

} // namespace batchfetch::ui
