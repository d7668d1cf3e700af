#pragma once

#include "results/arrangement.h"
#include "tab/batch_starter.h"
#include "tab/page_messages.h"

#include <QWidget>

class QSplitter;

namespace batchfetch::ui {

class BottomBar;
class ResultsModel;
class ResultsPanel;
class StartPanel;
class TopBar;

/// One tab: lays out a list, its options and its results, and wires them to its runs.
class BatchPage : public QWidget {
    Q_OBJECT

public:
    BatchPage(Workspace &workspace, const RunFolder &folder, QWidget *parent = nullptr);

    [[nodiscard]] bool can(Command command) const;
    /// Does nothing unless can().
    void execute(Command command);
    /// To the list, or to the results if that is folded away.
    void takeFocus();
    /// Goes to the list. If the user is there already, and there are results, it is folded away.
    void goToList();

    [[nodiscard]] TabState state() const;
    void restore(const TabState &state);
    void openRunFile(const QString &path) { m_listOfRun->open(path); }
    void lookForNewRuns() { m_runs->lookForNewRuns(); }
    [[nodiscard]] bool isUnused() const;
    [[nodiscard]] QString title() const;
    /// Asks, if results would be lost that cannot be had again in a moment.
    bool mayDiscardResults(Discarding what);

    [[nodiscard]] ListPanel &list() const { return *m_list; }
    [[nodiscard]] OptionsForm &options() const { return *m_options; }
    [[nodiscard]] StartPanel &startPanel() const { return *m_start; }
    [[nodiscard]] ResultsPanel &results() const { return *m_results; }
    [[nodiscard]] MessageBar &problems() const { return m_messages->problems(); }
    [[nodiscard]] MessageBar &news() const { return m_messages->news(); }
    [[nodiscard]] Exporter &exporter() const { return *m_exporter; }
    [[nodiscard]] const TabRuns &runs() const { return *m_runs; }
    [[nodiscard]] const Run &currentRun() const { return m_runs->shown(); }

Q_SIGNALS:
    /// What state() gives has changed.
    void stateChanged();
    /// What can() or title() gives may have changed.
    void statusChanged();

protected:
    bool event(QEvent *event) override;

private:
    void buildLayout();
    void connectInput();
    void connectResults();
    void exportRows(const RowFilter &filter);
    void copyCommand();
    void setListFolded(bool folded);
    void holdInputWhileAwaited(bool hasRows);
    void refresh();
    void showProgress();

    TabRuns *m_runs;
    SitemapReader *m_sitemaps;
    ResultsModel *m_model;
    OptionsForm *m_options;
    ListPanel *m_list;
    Exporter *m_exporter;
    ListOfRun *m_listOfRun;
    BatchStarter *m_starter;
    PageMessages *m_messages;
    TopBar *m_top;
    StartPanel *m_start;
    ResultsPanel *m_results;
    BottomBar *m_bottom;
    QSplitter *m_splitter;
};

} // namespace batchfetch::ui
