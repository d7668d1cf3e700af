#pragma once

#include "results/summary/summary_model.h"

#include <QTimer>
#include <QWidget>

namespace batchfetch::ui {

class CardList;

/// What did not pass, by cause and by host. Choosing a group asks for its rows.
class SummaryPane : public QWidget {
    Q_OBJECT

public:
    explicit SummaryPane(QWidget *parent = nullptr);

    /// They are grouped in the background, twice a second at most.
    void showRows(const RunRows &rows);
    /// Marks the group that the table is filtered by.
    void setChosen(RowGroup group);

Q_SIGNALS:
    void chosen(batchfetch::RowGroup group);

private:
    void groupRows();
    void showFindings();

    SummaryModel *m_model;
    CardList *m_list;
    SummaryModel::Grouping m_grouping = SummaryModel::Grouping::ByCause;
    /// Nothing until the run has been grouped.
    std::optional<Summary> m_findings;
    bool m_isComplete = false;
    RowGroup m_chosen;
    quint64 m_runId = 0;
    std::optional<RunRows> m_waiting;
    QTimer m_pause;
    bool m_isWorking = false;
    bool m_isShowing = false;
};

} // namespace batchfetch::ui
