#pragma once

#include "model/batch_session.h"
#include "state/saved_state.h"

#include <QWidget>

class QPushButton;
class QSplitter;

namespace batchfetch::ui {

class Exporter;
class ListPanel;
class MessageBar;
class OptionsForm;
class ProgressStrip;
class ResultsPanel;

/// One tab: lays out a list, its options and its results, and wires them to a BatchSession.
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
    void run(Command command);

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
    [[nodiscard]] const BatchSession &session() const { return *m_session; }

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
    bool checkOptions();
    void showProblem(const std::optional<Problem> &problem);

    QMap<Command, QPushButton *> m_buttons;
    BatchSession *m_session;
    OptionsForm *m_options;
    ListPanel *m_list;
    MessageBar *m_problems;
    MessageBar *m_news;
    ResultsPanel *m_results;
    ProgressStrip *m_progress;
    Exporter *m_exporter;
    QSplitter *m_splitter;
    QString m_optionProblem;
    std::pair<QString, ListChoices> m_fetchedList;
};

} // namespace batchfetch::ui
