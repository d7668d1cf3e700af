#pragma once

#include "results/sort_filter_model.h"
#include "tab/batch_starter.h"
#include "tab/tab_messages.h"

#include <QWidget>

class QSplitter;

namespace batchfetch::ui {

class Exporter;
class ResultsModel;
class ResultsPanel;
class RowReviewer;
class StartPanel;

/// One tab of the window. It lays out a list, its options and its results, and connects them to its runs.
class BatchTab : public QWidget {
    Q_OBJECT

public:
    BatchTab(Workspace &workspace, const RunFolder &folder, QWidget *parent = nullptr);

    [[nodiscard]] bool can(Command command) const;
    /// Does nothing unless can() returns true.
    void execute(Command command);
    /// Focuses the list, or the results if the list is collapsed.
    void takeFocus();
    /// Focuses the list. If it already has the focus and there are results, it is collapsed instead.
    void goToList();
    /// Replaces the list, and shows it even if there are results.
    void openList(const QString &path);

    [[nodiscard]] TabState state() const;
    void restore(const TabState &state);
    void openRunFile(const QString &path) { m_inputTracker->open(path); }
    void lookForNewRuns() { m_runs->lookForNewRuns(); }
    [[nodiscard]] bool isUnused() const;
    [[nodiscard]] QString title() const;
    /// Asks the user first if the results took long to fetch and would be lost.
    bool mayDiscardResults(Discarding what);

    [[nodiscard]] ListPanel &list() const { return *m_list; }
    [[nodiscard]] OptionsForm &options() const { return *m_options; }
    [[nodiscard]] StartPanel &startPanel() const { return *m_start; }
    [[nodiscard]] ResultsPanel &results() const { return *m_results; }
    [[nodiscard]] MessageBar &errorBar() const { return m_messages->errorBar(); }
    [[nodiscard]] MessageBar &noticeBar() const { return m_messages->noticeBar(); }
    [[nodiscard]] Exporter &exporter() const { return *m_exporter; }
    [[nodiscard]] const TabRuns &runs() const { return *m_runs; }
    [[nodiscard]] const Run &currentRun() const { return m_runs->shown(); }

Q_SIGNALS:
    /// Emitted when state() has changed.
    void stateChanged();
    /// Emitted when can() or title() may have changed.
    void statusChanged();

protected:
    bool event(QEvent *event) override;

private:
    void buildLayout();
    void connectInput();
    void connectResults();
    void exportRows(Command command);
    void copyCommand();
    void askForValueColumn();
    void askForLogin();
    void setListCollapsed(bool collapsed);
    void lockInputWhileLoading(bool hasRows);
    void refresh();
    void showProgress();

    TabRuns *m_runs;
    ResultsModel *m_model;
    OptionsForm *m_options;
    ListPanel *m_list;
    InputTracker *m_inputTracker;
    BatchStarter *m_starter;
    TabMessages *m_messages;
    Exporter *m_exporter;
    TopBar *m_top;
    StartPanel *m_start;
    ResultsPanel *m_results;
    RowReviewer *m_reviewer;
    DecisionBar *m_decisions;
    BottomBar *m_bottom;
    QSplitter *m_splitter;
};

} // namespace batchfetch::ui
