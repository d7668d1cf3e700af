#include "tab/row_reviewer.h"

#include "common/widgets.h"
#include "input/options_form.h"
#include "results/replace_dialog.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "results/summary_pane.h"

#include <QInputDialog>
#include <QMenu>

namespace batchfetch::ui {

QList<ReviewEntry> reviewEntries()
{
    return {{Command::Accept, Text::tr("&Accept"), Qt::Key_A},
            {Command::Replace, Text::tr("&Replace With…"), Qt::Key_R},
            {Command::Note, Text::tr("&Note…"), Qt::Key_N},
            {Command::ClearDecision, Text::tr("C&lear the Decision"), Qt::Key_Delete},
            {Command::OpenAndGoOn, Text::tr("&Open in Browser and Go On"), Qt::Key_O, true},
            {Command::AcceptOpened, Text::tr("Acce&pt the Row Just Opened"), Qt::SHIFT | Qt::Key_A},
            {Command::ReplaceOpened, Text::tr("R&eplace the Row Just Opened…"), Qt::SHIFT | Qt::Key_R},
            {Command::NoteOpened, Text::tr("Note on the Row &Just Opened…"), Qt::SHIFT | Qt::Key_N},
            {Command::OpenArchive, Text::tr("Open in the &Wayback Machine"), Qt::Key_W},
            {Command::UndoDecision, Text::tr("Un&do the Last Decision"), Qt::CTRL | Qt::Key_Z, true}};
}

RowReviewer::RowReviewer(const TabParts &parts, ResultsPanel &results, MessageBar &messages,
                         const FetchPool &pool, QWidget *parent)
    : QObject(parent), m_parts(parts), m_results(results), m_messages(messages), m_pool(pool),
      m_parent(parent)
{
    connect(&parts.runs, &TabRuns::replaced, this, [this] { m_openedRow = -1; });
    connect(&parts.runs, &TabRuns::changed, this, &RowReviewer::takeNextStep, Qt::QueuedConnection);
    connect(&parts.runs, &TabRuns::finished, this, &RowReviewer::takeNextStep, Qt::QueuedConnection);
    connect(&results.summary(), &SummaryPane::chosen, this, [this] {
        m_isGroupChosen = true;
        Q_EMIT changed();
    });
    connect(&results.view(), &ResultsView::selectionEdited, this,
            [this] { m_isGroupChosen = m_isGroupChosen && m_results.view().currentRow() < 0; });
    connect(&results.view(), &ResultsView::menuOpening, this, [this](QMenu *menu) { fillMenu(*menu); });
    connect(&results.summary(), &SummaryPane::menuRequested, this, [this](const QPoint &place) {
        auto *menu = new QMenu(m_parent);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(*menu);
        menu->popup(place);
    });
}

bool RowReviewer::isReviewing() const
{
    const TabRuns &runs = m_parts.runs;
    return (!runs.isBusy() || runs.isDeciding()) && runs.view() == TabRuns::View::LastRun &&
           runs.lastRun().hasResults() && rows().file();
}

bool RowReviewer::hasSubject() const
{
    const SortFilterModel &shown = m_results.proxy();
    return m_results.view().currentRow() >= 0 ||
           (m_isGroupChosen && shown.sortFilter().filter.group != RowGroup() && shown.rowCount() > 0);
}

QList<qsizetype> RowReviewer::subjectRows() const
{
    if (QList<qsizetype> selected = m_results.view().selectionInInputOrder(); !selected.isEmpty())
        return selected;
    // The table may not have caught up with a group that has only just been chosen.
    const QList<int> shown =
        sortAndFilter(m_results.proxy().results().table(), {m_results.proxy().sortFilter().filter});
    return {shown.cbegin(), shown.cend()};
}

QString RowReviewer::subject() const
{
    if (!isReviewing() || !hasSubject())
        return {};
    const QList<int> selected = m_results.view().selectedRows();
    if (selected.isEmpty())
        return counted(m_results.proxy().rowCount(), tr("The %1 row of this group:"),
                       tr("The %1 rows of this group:"));
    return selected.size() == 1 ? tr("Row %1:").arg(formatCount(selected.first() + 1))
                                : tr("The %1 selected rows:").arg(formatCount(selected.size()));
}

bool RowReviewer::can(Command command) const
{
    const int current = m_results.view().currentRow();
    switch (command) {
    case Command::Accept:
    case Command::Replace:
    case Command::Note:
    case Command::ClearDecision: return isReviewing() && hasSubject();
    case Command::OpenAndGoOn: return isReviewing();
    case Command::OpenArchive:
        return current >= 0 && !archiveUrl(m_results.proxy().results().rowAt(current)).isEmpty();
    case Command::AcceptOpened:
    case Command::NoteOpened:
    case Command::ReplaceOpened: return isReviewing() && m_openedRow >= 0;
    case Command::UndoDecision: return isReviewing() && (!m_undo.isEmpty() || m_parts.runs.isDeciding());
    default: return false;
    }
}

void RowReviewer::execute(Command command)
{
    const QString accepted = tr("Accepted %1.");
    switch (command) {
    case Command::Accept: deciderFor(subjectRows())(accepting(), accepted); return goOn();
    case Command::AcceptOpened: return deciderFor({m_openedRow})(accepting(), accepted);
    case Command::Replace: return askForReplacement(subjectRows(), true);
    case Command::ReplaceOpened: return askForReplacement({m_openedRow}, false);
    case Command::Note: return askForNote(subjectRows());
    case Command::NoteOpened: return askForNote({m_openedRow});
    case Command::ClearDecision:
        return deciderFor(subjectRows())(clearing(), tr("Cleared the decision on %1."));
    case Command::OpenAndGoOn: return openAndGoOn();
    case Command::OpenArchive:
        openInBrowser(archiveUrl(m_results.proxy().results().rowAt(m_results.view().currentRow())));
        return;
    case Command::UndoDecision:
        m_steps.append({{}, tr("Undid the decision on %1."), true});
        return takeNextStep();
    default: return;
    }
}

void RowReviewer::rememberMoves(const QList<Move> &moves)
{
    if (!moves.isEmpty() && isReviewing())
        deciderFor(rows().indexesOfDigests(
            [](const RowDigest &row) { return row.hasMoved || row.hasDecision; }))(choosing(moves), {});
}

void RowReviewer::fillMenu(QMenu &menu)
{
    for (const ReviewEntry &entry : reviewEntries()) {
        const Command command = entry.command;
        if (entry.keys[0].keyboardModifiers() == Qt::ShiftModifier || command == Command::OpenAndGoOn)
            continue;
        const QString text = entry.text + u'\t' + entry.keys.toString(QKeySequence::NativeText);
        menu.addAction(text, this,
                       [this, command] {
                           if (can(command))
                               execute(command);
                       })
            ->setEnabled(can(command));
    }
}

void RowReviewer::askForReplacement(const QList<qsizetype> &indexes, bool goesOn)
{
    if (indexes.isEmpty())
        return;
    const Row row = rows().at(indexes.first());
    const auto requestFor = [row, run = rows(), settings = m_parts.options.settings(),
                             cookies = m_parts.options.login().cookies()](const QString &typed) {
        return requestForReplacement(typed, row, run, settings, cookies);
    };
    auto *dialog = new ReplaceDialog(row, indexes.size(), m_pool, requestFor, m_parent);
    connect(dialog, &QDialog::accepted, this, [this, dialog, goesOn, decide = deciderFor(indexes)] {
        const Replacement &replacement = dialog->replacement();
        QString notice = replacement.isTrusted() ? tr("The replacement for %1 has passed.")
                                                 : tr("Kept a doubtful replacement for %1.");
        if (!replacement.title.isEmpty())
            appendSentence(notice, tr("Its title is “%1”.").arg(excerpt(replacement.title, 100)));
        decide(replacingWith(replacement), notice);
        if (goesOn)
            goOn();
    });
    dialog->open();
}

void RowReviewer::askForNote(const QList<qsizetype> &indexes)
{
    if (indexes.isEmpty())
        return;
    auto *dialog = new QInputDialog(m_parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Note"));
    dialog->setLabelText(
        indexes.size() == 1
            ? tr("A note on row %1, which exports and reports show too:")
                  .arg(formatCount(indexes.first() + 1))
            : tr("A note on %1 rows, which exports and reports show too:").arg(formatCount(indexes.size())));
    dialog->setTextValue(decisionOn(*rows().at(indexes.first()).record).note);
    dialog->resize(dialog->fontMetrics().horizontalAdvance(u'0') * 70, dialog->sizeHint().height());
    connect(dialog, &QInputDialog::textValueSelected, this,
            [decide = deciderFor(indexes)](const QString &text) {
                decide(noting(text), tr("Saved the note on %1."));
            });
    dialog->open();
}

void RowReviewer::openAndGoOn()
{
    ResultsView &view = m_results.view();
    if (view.currentRow() < 0 && !view.selectNextOpenRow())
        return m_messages.showMessage(MessageBar::Tone::Success,
                                      tr("None of the rows that are shown is still open."));
    m_openedRow = view.currentRow();
    const QString number = formatCount(m_openedRow + 1);
    QString notice = openInBrowser(rows().at(m_openedRow).fetchUrl)
                         ? tr("Opened row %1. Shift+A accepts it, and Shift+R replaces it.").arg(number)
                         : tr("Row %1 has no URL to open. Shift+R replaces it.").arg(number);
    view.setFocus();
    if (!view.selectNextOpenRow())
        appendSentence(notice, tr("No open row follows it."));
    m_messages.showMessage(MessageBar::Tone::Success, notice);
    Q_EMIT changed();
}

void RowReviewer::goOn()
{
    if (m_results.view().currentRow() >= 0)
        m_results.view().selectNextOpenRow();
}

std::function<void(const DecisionEdit &, const QString &)>
RowReviewer::deciderFor(const QList<qsizetype> &indexes)
{
    return [this, indexes, runId = rows().runId()](const DecisionEdit &edit, const QString &notice) {
        const auto work = [=](const RunRows &run) -> Fallible<Decided> {
            if (run.runId() != runId)
                return Problem{tr("Another run has been loaded meanwhile.")};
            return decide(run, indexes, edit);
        };
        m_steps.append({work, notice});
        takeNextStep();
    };
}

void RowReviewer::takeNextStep()
{
    if (m_steps.isEmpty() || m_parts.runs.isBusy())
        return;
    Step step = m_steps.takeFirst();
    if (step.isUndo && m_undo.isEmpty())
        return takeNextStep();
    if (step.isUndo)
        step.work = [before = m_undo.last()](const RunRows &run) { return setDecisions(run, before); };
    m_parts.runs.changeDecisions(step.work, [this, step](const Decided &decided) {
        if (!decided.before.isEmpty())
            step.isUndo ? m_undo.removeLast() : m_undo.append(decided.before);
        if (step.notice.isEmpty())
            return;
        if (decided.before.isEmpty())
            return m_messages.showMessage(
                MessageBar::Tone::Hint,
                tr("Nothing has changed. The rows were like that already, or have not been checked."));
        // The rest of the notice may have a page's title, which arg() must not search.
        QString notice = step.notice;
        notice.replace(notice.indexOf(u"%1"), 2, counted(decided.changedRows, tr("%1 row"), tr("%1 rows")));
        m_messages.showMessage(MessageBar::Tone::Success, notice);
    });
}

} // namespace batchfetch::ui
