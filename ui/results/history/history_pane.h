#pragma once

#include "results/history/history_model.h"

#include <QWidget>

class QPushButton;

namespace batchfetch::ui {

class CardList;
class HistoryChart;

/// A tab's runs, the newest first, with a chart of them.
class HistoryPane : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPane(QWidget *parent = nullptr);

    /// `runs` has the oldest first. While the tab `isBusy`, no other can be chosen.
    void showRuns(const QList<RunSummary> &runs, int shown, bool isBusy);

Q_SIGNALS:
    void chosen(int number);
    void compareRequested();

private:
    HistoryModel *m_model;
    HistoryChart *m_chart;
    CardList *m_list;
    QPushButton *m_compare;
    bool m_isShowing = false;
};

} // namespace batchfetch::ui
