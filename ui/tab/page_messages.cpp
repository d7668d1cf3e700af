#include "tab/page_messages.h"

#include "common/message_bar.h"
#include "input/list_panel.h"
#include "input/options/options_form.h"
#include "results/export/exporter.h"
#include "results/history/history_model.h"

namespace batchfetch::ui {

using Tone = MessageBar::Tone;

PageMessages::PageMessages(const TabParts &parts, const Exporter &exporter, QObject *parent)
    : QObject(parent), m_parts(parts), m_problems(new MessageBar), m_news(new MessageBar)
{
    const auto tell = [this](Tone tone) {
        return [this, tone](const QString &text) { m_news->say(tone, text); };
    };
    connect(&exporter, &Exporter::started, this, tell(Tone::Hint));
    connect(&exporter, &Exporter::warned, this, tell(Tone::Hint));
    connect(&exporter, &Exporter::failed, this, tell(Tone::Error));
    connect(&exporter, &Exporter::succeeded, this, tell(Tone::Success));
    connect(&parts.runs, &TabRuns::noticed, this, tell(Tone::Hint));

    connect(&parts.list, &ListPanel::failed, this, &PageMessages::refuse);
    connect(&parts.list, &ListPanel::changed, this, &PageMessages::takeBackRefusal);
    connect(&parts.options, &OptionsForm::edited, this, &PageMessages::takeBackRefusal);
    // A reading comes late, and must not take away what has been said since, such as "Saved as".
    connect(&parts.list, &ListPanel::readingChanged, this, [this] {
        if (m_parts.listOfRun.isEdited() != m_hintsAreForEditedList)
            showHints();
    });
    connect(&parts.listOfRun, &ListOfRun::loaded, this, &PageMessages::showHints);
    listenToRuns();
}

void PageMessages::refuse(const QString &message)
{
    m_problemLasts = false;
    m_problems->say(Tone::Error, message);
}

void PageMessages::clear()
{
    refuse({});
    m_news->hide();
}

void PageMessages::listenToRuns()
{
    const TabRuns *runs = &m_parts.runs;
    connect(runs, &TabRuns::refused, this, &PageMessages::refuse);
    connect(runs, &TabRuns::failed, this, &PageMessages::fail);
    connect(runs, &TabRuns::started, this, &PageMessages::clear);
    connect(runs, &TabRuns::replaced, this, [this] {
        takeBackRefusal();
        m_news->hide();
        showHints();
    });
    connect(runs, &TabRuns::finished, this, [this] {
        if (const auto &failure = m_parts.runs.lastRun().failure())
            fail(tr("The run has stopped. %1").arg(failure->message));
        showHints();
    });
    connect(runs, &TabRuns::savedAs, this, [this](const QString &path) {
        clear();
        m_news->say(Tone::Success,
                    tr("Saved as %1. This tab's runs go there from now on.").arg(printable(path)));
    });
}

void PageMessages::fail(const QString &message)
{
    m_problems->say(Tone::Error, message);
    m_problemLasts = true;
}

/// A field that is at fault is named for as long as it is.
void PageMessages::takeBackRefusal()
{
    const QString problem = m_parts.options.problem();
    if ((!problem.isEmpty() || !m_problemLasts) && problem != m_problems->text())
        refuse(problem);
}

void PageMessages::showHints()
{
    if (!m_parts.runs.lastRun().hasResults())
        return;
    m_hintsAreForEditedList = m_parts.listOfRun.isEdited();
    m_news->say(Tone::Hint,
                m_parts.runs.view() != TabRuns::View::LastRun ? hintOnOtherView() : hintOnLastRun());
}

QString PageMessages::hintOnLastRun() const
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
    if (const QString &options = m_parts.listOfRun.optionsOfFile(); !options.isEmpty())
        appendSentence(hint, tr("Options from the file: %1.").arg(options));
    return hint;
}

QString PageMessages::hintOnOtherView() const
{
    if (m_parts.runs.view() == TabRuns::View::Preview)
        return tr("This is a preview. Esc shows the results again.");
    const RunInfo &run = m_parts.runs.shown().rows().info();
    if (run.number == m_parts.runs.lastRun().rows().info().number)
        return tr("This comparison is not saved with the run. Export it to keep it; Esc ends it.");
    return tr("This is run %1, of %2. Esc shows the latest again.")
        .arg(QString::number(run.number), formatStart(run.started));
}

} // namespace batchfetch::ui
