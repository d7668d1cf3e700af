#include "tab/tab_messages.h"

#include "common/widgets.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "results/history_pane.h"

namespace batchfetch::ui {

using Tone = MessageBar::Tone;

TabMessages::TabMessages(const TabParts &parts, QObject *parent)
    : QObject(parent), m_parts(parts), m_errorBar(new MessageBar), m_noticeBar(new MessageBar)
{
    connect(&parts.list, &ListPanel::failed, this, &TabMessages::refuse);
    connect(&parts.list, &ListPanel::changed, this, &TabMessages::clearOutdatedError);
    connect(&parts.options, &OptionsForm::edited, this, &TabMessages::clearOutdatedError);
    // Parsing finishes late, and must not replace a newer message such as "Saved as".
    connect(&parts.list, &ListPanel::parsedListChanged, this, [this] {
        if (m_parts.inputTracker.isEdited() != m_hintsAreForEditedList)
            showHints();
    });
    connect(&parts.inputTracker, &InputTracker::loaded, this, &TabMessages::showHints);
    listenToRuns();
}

void TabMessages::refuse(const QString &message)
{
    m_errorIsPersistent = false;
    m_errorBar->showMessage(Tone::Error, message);
}

void TabMessages::clear()
{
    refuse({});
    m_noticeBar->hide();
}

void TabMessages::reportCopied(const ShellCommand &command)
{
    QString notice;
    if (!command.variables.isEmpty())
        notice = tr("The command contains no secrets, so set %1 first.").arg(command.variables.join(u", "));
    if (command.holdsList)
        appendSentence(
            notice,
            tr("It fetches the list as it is now. For a command that reads a file, open that file first."));
    if (command.lacksPasswords)
        appendSentence(notice, tr("The passwords in its URLs are written as ***."));
    if (!m_parts.options.login().cookies().isEmpty())
        appendSentence(notice,
                       tr("It lacks your login from the browser. Give it a cookie file with --cookies."));
    const QString start = excerpt(command.text.section(u'\n', 0, 0), 300);
    m_noticeBar->showMessage(notice.isEmpty() ? Tone::Success : Tone::Hint,
                             QString(tr("Copied: %1").arg(start) + u'\n' + notice).trimmed());
}

void TabMessages::reportLogin()
{
    clear();
    m_noticeBar->showMessage(Tone::Success,
                             m_parts.options.login().description() + u' ' +
                                 (m_parts.runs.lastRun().hasResults()
                                      ? tr("“Fetch again” (F5) tries the rows that did not pass.")
                                      : tr("Press Fetch.")));
}

void TabMessages::listenToRuns()
{
    const TabRuns *runs = &m_parts.runs;
    connect(runs, &TabRuns::refused, this, &TabMessages::refuse);
    connect(runs, &TabRuns::noticed, this,
            [this](const QString &text) { m_noticeBar->showMessage(Tone::Hint, text); });
    connect(runs, &TabRuns::failed, this, &TabMessages::fail);
    connect(runs, &TabRuns::started, this, &TabMessages::clear);
    connect(runs, &TabRuns::replaced, this, [this] {
        clearOutdatedError();
        m_noticeBar->hide();
        showHints();
    });
    connect(runs, &TabRuns::finished, this, [this] {
        if (const auto &failure = m_parts.runs.lastRun().failure())
            fail(tr("The run has stopped. %1").arg(failure->message));
        showHints();
    });
    connect(runs, &TabRuns::savedAs, this, [this](const QString &path) {
        clear();
        m_noticeBar->showMessage(
            Tone::Success,
            tr("Saved as %1. This tab's runs are saved there from now on.").arg(shownPath(path)));
    });
}

void TabMessages::fail(const QString &message)
{
    m_errorBar->showMessage(Tone::Error, message);
    m_errorIsPersistent = true;
}

/// The error of an invalid field stays for as long as the field is invalid.
void TabMessages::clearOutdatedError()
{
    const QString problem = m_parts.options.problem();
    if ((!problem.isEmpty() || !m_errorIsPersistent) && problem != m_errorBar->text())
        refuse(problem);
}

void TabMessages::showHints()
{
    if (!m_parts.runs.lastRun().hasResults())
        return;
    m_hintsAreForEditedList = m_parts.inputTracker.isEdited();
    m_noticeBar->showMessage(Tone::Hint, m_parts.runs.view() != TabRuns::View::LastRun ? hintOnOtherView()
                                                                                       : hintOnLastRun());
}

QString TabMessages::hintOnLastRun() const
{
    if (m_hintsAreForEditedList)
        return tr("These results are for the list as it was before your change. Press Fetch for new ones.");
    const Run &run = m_parts.runs.lastRun();
    const Tally &tally = run.rows().tally();
    if (tally.unsavedBodies() > 0)
        return tally.describeUnsavedBodies();
    QString hint = run.notices().join(u' ');
    const qsizetype left = tally.leftToFetch();
    appendSentence(hint, left > 0 ? counted(left, tr("%1 row is left. “Fetch again” (F5) finishes the run."),
                                            tr("%1 rows are left. “Fetch again” (F5) finishes the run."))
                                  : run.hints().join(u' '));
    if (usesBrowser(run.rows().info().settings.values) && !usesBrowser(m_parts.options.settings())) {
        appendSentence(hint,
                       tr("A browser was asked only this time. For every fetch, turn on %1 under Checks.")
                           .arg(nameOf(u"browser", Naming::Labels)));
    }
    if (const QString &options = m_parts.inputTracker.optionsOfFile(); !options.isEmpty())
        appendSentence(hint, tr("Options from the file: %1.").arg(options));
    return hint;
}

QString TabMessages::hintOnOtherView() const
{
    if (m_parts.runs.view() == TabRuns::View::Preview)
        return tr("This is a preview. Esc shows the results again.");
    const RunInfo &run = m_parts.runs.shown().rows().info();
    if (run.number == m_parts.runs.lastRun().rows().info().number)
        return tr("This comparison is not saved with the run. Export it to keep it; Esc ends it.");
    return tr("This is run %1, from %2. Esc shows the latest again.")
        .arg(QString::number(run.number), formatStart(run.started));
}

} // namespace batchfetch::ui
