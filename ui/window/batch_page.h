#pragma once

#include "window/saved_state.h"
#include "window/workspace.h"

#include <QWidget>

class QPushButton;
class QSplitter;

namespace batchfetch::ui {

class Exporter;
class ListPanel;
class MessageBar;
class OptionsForm;
class ProgressStrip;
class ResultsModel;
class ResultsPanel;

/// One tab: lays out a list, its options and its results, and wires them to a Run.
class BatchPage : public QWidget {
    Q_OBJECT

public:
    enum class Command {
        Fetch,
        Preview,
        Cancel,
        FetchFailedAgain,
        FetchSelectedAgain,
        ExportAll,
        ExportShown
    };

    explicit BatchPage(Workspace &workspace, QWidget *parent = nullptr);

    [[nodiscard]] bool can(Command command) const;
    /// Does nothing unless can().
    void execute(Command command);

    [[nodiscard]] TabState state() const;
    void restore(const TabState &state);
    [[nodiscard]] QString title() const;
    /// Asks, if results that took long would be lost.
    bool mayDiscardResults();

    [[nodiscard]] ListPanel &list() const { return *m_list; }
    [[nodiscard]] OptionsForm &options() const { return *m_options; }
    [[nodiscard]] ResultsPanel &results() const { return *m_results; }
    /// Above the results: what keeps a batch from starting.
    [[nodiscard]] MessageBar &problems() const { return *m_problems; }
    /// Below them, so that it never moves a row from under the pointer: hints, and how an export went.
    [[nodiscard]] MessageBar &news() const { return *m_news; }
    [[nodiscard]] Exporter &exporter() const { return *m_exporter; }
    [[nodiscard]] const Run &currentRun() const { return *m_run; }

Q_SIGNALS:
    /// What state() gives has changed.
    void stateChanged();
    /// What can() or title() gives may have changed.
    void statusChanged();

private:
    QPushButton *button(Command command, const QString &text);
    QWidget *buildControls();
    void buildLayout();
    void connectParts();
    void refresh();
    void showHints();

    void start(Command command);
    void fetchAgain(const QList<qsizetype> &rows);
    void showRun(std::unique_ptr<Run> run);
    bool optionsAreGood();
    bool checkOptions();
    void showProblem(const std::optional<Problem> &problem);

    Workspace &m_workspace;
    /// Never null. Each Fetch and Preview makes a new one.
    std::unique_ptr<Run> m_run;
    /// The time on its clock up to which an export has all of its results.
    std::chrono::milliseconds m_exportedUpTo{0};

    QMap<Command, QPushButton *> m_buttons;
    ResultsModel *m_model;
    OptionsForm *m_options;
    ListPanel *m_list;
    MessageBar *m_problems;
    MessageBar *m_news;
    ResultsPanel *m_results;
    ProgressStrip *m_progress;
    Exporter *m_exporter;
    QSplitter *m_splitter;
    QString m_optionProblem;
    std::pair<QString, ListOptions> m_fetchedList;
};

} // namespace batchfetch::ui
