#pragma once

#include "runs/run_rows.h"

#include <batchfetch/run.h>

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace batchfetch::ui {

/// The actions that a button or a menu can ask a tab to perform.
enum class Command {
    Fetch,
    Preview,
    Cancel,
    FetchFailedAgain,
    FetchSelectedAgain,
    AskBrowser,
    LogIn,
    ExportAll,
    ExportShown,
    ExportUpdatedList,
    ExportReport,
    ChooseExportColumns,
    SaveRunAs,
    CompareWith,
    CopyAsCommand,
    AddValueColumn,
    // RowReviewer performs the rest.
    Accept,
    Replace,
    Note,
    ClearDecision,
    OpenAndGoOn,
    OpenArchive,
    AcceptOpened,
    ReplaceOpened,
    NoteOpened,
    UndoDecision,
};

/// A row of buttons that request commands.
class CommandBar : public QWidget {
    Q_OBJECT

public:
    CommandBar();

    void enable(const std::function<bool(Command)> &can);

Q_SIGNALS:
    void commandRequested(batchfetch::ui::Command command);

protected:
    QPushButton *addButton(Command command, const QString &text, const QString &tip = {});
    [[nodiscard]] QPushButton &button(Command command) const { return *m_buttons.value(command); }

private:
    QMap<Command, QPushButton *> m_buttons;
};

/// The bar above the list, where it does not move when the list is collapsed.
class TopBar : public CommandBar {
    Q_OBJECT

public:
    explicit TopBar(QWidget *optionButtons);

    /// `description` is shown while the list is collapsed. Before there are results, the bar says how to
    /// start.
    void showList(bool canCollapse, bool isCollapsed, const QString &description);

Q_SIGNALS:
    void listToggled();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitDescription();

    QToolButton *m_collapseButton;
    QLabel *m_label;
    QString m_description;
};

/// The bar for deciding on the selected rows, or on a group of the summary.
class DecisionBar : public CommandBar {
    Q_OBJECT

public:
    DecisionBar();

    /// `subject` says which rows the buttons apply to. The bar is hidden if that is empty and there is
    /// nothing to undo. It must be called after enable().
    void showSubject(const QString &subject);

private:
    QLabel *m_subject;
};

/// The bar below the results, with the progress and the commands that apply to the results.
class BottomBar : public CommandBar {
    Q_OBJECT

public:
    BottomBar();

    void showProgress(const Progress &progress, const QString &status);
    /// Must be called after enable().
    void showCounts(const RunRows &rows, qsizetype shown);

private:
    QProgressBar *m_progress;
    QLabel *m_status;
};

} // namespace batchfetch::ui
