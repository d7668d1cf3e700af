#pragma once

#include "window/saved_state.h"
#include "window/tab_runs.h"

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
class SitemapReader;

/// One tab: lays out a list, its options and its results, and wires them to its runs.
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
        ExportShown,
        SaveRunAs,
    };

    BatchPage(Workspace &workspace, const RunFolder &folder, QWidget *parent = nullptr);

    [[nodiscard]] bool can(Command command) const;
    /// Does nothing unless can().
    void execute(Command command);

    [[nodiscard]] TabState state() const;
    void restore(const TabState &state);
    void openRunFile(const QString &path);
    [[nodiscard]] bool isUnused() const;
    [[nodiscard]] QString title() const;
    /// Asks, if results would be lost that cannot be had again in a moment.
    bool mayDiscardResults(Leaving leaving);

    [[nodiscard]] ListPanel &list() const { return *m_list; }
    [[nodiscard]] OptionsForm &options() const { return *m_options; }
    [[nodiscard]] ResultsPanel &results() const { return *m_results; }
    /// Above the results: what keeps a batch from starting.
    [[nodiscard]] MessageBar &problems() const { return *m_problems; }
    /// Beside it: what is worth a second look before one does.
    [[nodiscard]] MessageBar &warning() const { return *m_warning; }
    /// Below them, so that it never moves a row from under the pointer: hints, and how an export went.
    [[nodiscard]] MessageBar &news() const { return *m_news; }
    [[nodiscard]] Exporter &exporter() const { return *m_exporter; }
    [[nodiscard]] const TabRuns &runs() const { return *m_runs; }
    [[nodiscard]] const Run &currentRun() const { return m_runs->shown(); }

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
    void connectRuns();
    void refresh();
    void showProgress();
    void showHints();

    void start(Command command);
    void startOn(const std::shared_ptr<const RunList> &list, const RunSettings &settings, Command command);
    void fetchAgain(const QList<qsizetype> &rows);
    void loadRuns(const QString &entry, int runOfText);
    void onLoaded(const std::optional<EditableList> &list);
    [[nodiscard]] bool isBusy() const;
    [[nodiscard]] bool isListEdited() const;
    bool optionsAreGood();
    bool checkOptions();
    void showProblem(const std::optional<Problem> &problem);

    TabRuns *m_runs;
    SitemapReader *m_sitemaps;

    QMap<Command, QPushButton *> m_buttons;
    ResultsModel *m_model;
    OptionsForm *m_options;
    ListPanel *m_list;
    MessageBar *m_problems;
    MessageBar *m_warning;
    MessageBar *m_news;
    ResultsPanel *m_results;
    ProgressStrip *m_progress;
    Exporter *m_exporter;
    QSplitter *m_splitter;
    QString m_optionProblem;
    QString m_optionWarning;
    /// What the box held for the run with the number `m_runOfList`, which may also be as in TabState.
    EditableList m_listOfRun;
    int m_runOfList = TabState::textIsEdited;
    /// What it held for a run that is being added.
    EditableList m_listToFetch;
    /// Until the next fetch, the options that a run file has brought.
    QString m_optionsOfFile;
    bool m_hintsAreForEditedList = false;
};

} // namespace batchfetch::ui
