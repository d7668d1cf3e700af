#pragma once

#include "runs/decisions.h"
#include "tab/command_bars.h"
#include "tab/input_tracker.h"

#include <QKeySequence>

class QMenu;

namespace batchfetch::ui {

class MessageBar;
class ResultsPanel;

/// The menu entry of one of RowReviewer's commands.
struct ReviewEntry {
    Command command;
    QString text;
    QKeySequence keys;
    bool startsSection = false;
};

QList<ReviewEntry> reviewEntries();

/// Carries out the user's decisions on the selected rows, or on a group of the summary, whichever was chosen
/// last. It saves them one after another in the background, so that no key press is lost.
class RowReviewer : public QObject {
    Q_OBJECT

public:
    /// The arguments must outlive its use. Its dialogs belong to `parent`.
    RowReviewer(const TabParts &parts, ResultsPanel &results, MessageBar &messages, const FetchPool &pool,
                QWidget *parent);

    /// Returns false for a command that is not in reviewEntries().
    [[nodiscard]] bool can(Command command) const;
    void execute(Command command);
    /// Turns the ticks that the user has changed in the review of the updated list into decisions.
    void rememberMoves(const QList<Move> &moves);
    /// Returns a text such as "Row 12:", or an empty string if there is nothing to decide on.
    [[nodiscard]] QString subject() const;

Q_SIGNALS:
    /// can() may have changed.
    void changed();

private:
    struct Step {
        TabRuns::DecisionWork work;
        /// The notice that follows, with %1 for the number of rows. It may be empty.
        QString notice;
        bool isUndo = false;
    };

    [[nodiscard]] const RunRows &rows() const { return m_parts.runs.lastRun().rows(); }
    [[nodiscard]] bool isReviewing() const;
    [[nodiscard]] bool hasSubject() const;
    [[nodiscard]] QList<qsizetype> subjectRows() const;
    void fillMenu(QMenu &menu);
    void askForReplacement(const QList<qsizetype> &indexes, bool goesOn);
    void askForNote(const QList<qsizetype> &indexes);
    void openAndGoOn();
    void goOn();
    /// Binds the edit to these rows of the current run.
    [[nodiscard]] std::function<void(const DecisionEdit &, const QString &notice)>
    deciderFor(const QList<qsizetype> &indexes);
    void takeNextStep();

    TabParts m_parts;
    ResultsPanel &m_results;
    MessageBar &m_messages;
    const FetchPool &m_pool;
    QWidget *m_parent;
    QList<Step> m_steps;
    /// Each entry takes back one decision. They apply to any run of the tab's file.
    QList<Decisions> m_undo;
    /// The row that was last opened in the browser, or -1.
    qsizetype m_openedRow = -1;
    /// Whether a group has been chosen since a row was last selected. A decided row may leave the table, and
    /// the next key press must not then apply to all that remain.
    bool m_isGroupChosen = false;
};

} // namespace batchfetch::ui
