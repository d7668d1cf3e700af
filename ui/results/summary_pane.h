#pragma once

#include "base/single_shot_timer.h"
#include "common/background.h"
#include "runs/summary/summary.h"

#include <QWidget>

namespace batchfetch::ui {

class CardList;

/// Groups the rows that did not pass by cause or by host. Choosing a group filters the table.
class SummaryPane : public QWidget {
    Q_OBJECT

public:
    explicit SummaryPane(QWidget *parent = nullptr);

    /// Groups the rows in the background, at most twice a second.
    void showRows(const RunRows &rows);
    /// Selects the group that the table is filtered by.
    void setChosen(RowGroup group);
    /// Emits chosen() for the group that is selected, if there is one.
    void chooseAgain();
    void setBrowserEnabled(bool enabled);

Q_SIGNALS:
    void chosen(batchfetch::RowGroup group);
    void browserRequested(batchfetch::RowGroup group);
    /// The user wants the context menu of the chosen group, at this place on the screen.
    void menuRequested(const QPoint &place);

private:
    void groupRows();
    void showSummary();

    CardList *m_list;
    /// The group of each card. A caption has an empty group.
    QList<RowGroup> m_groups;
    bool m_byHost = false;
    /// Empty until the run's rows have been grouped.
    std::optional<Summary> m_summary;
    bool m_isComplete = false;
    RowGroup m_chosen;
    quint64 m_runId = 0;
    std::optional<RunRows> m_pendingRows;
    SingleShotTimer m_throttle{[this] { groupRows(); }, std::chrono::milliseconds(500)};
    LatestTask m_grouping{this};
};

} // namespace batchfetch::ui
