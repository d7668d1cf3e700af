#include "window/batch_page.h"

#include "common/message_bar.h"
#include "input/list_panel.h"
#include "options/options_form.h"
#include "results/column_header.h"
#include "results/exporter.h"
#include "results/progress_strip.h"
#include "results/results_panel.h"
#include "results/results_view.h"

#include <run/core_values.h>

#include <QBoxLayout>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace batchfetch::ui {
namespace {

using Tone = MessageBar::Tone;

QString hintFor(const Run &run)
{
    const Tally &tally = run.rows().tally();
    if (tally.unsavedBodies() > 0)
        return tally.describeUnsavedBodies();
    if (const qsizetype left = tally.count(Verdict::Unchecked); left > 0) {
        return counted(left, BatchPage::tr("%1 row is unchecked. “Fetch again” finishes the batch."),
                       BatchPage::tr("%1 rows are unchecked. “Fetch again” finishes the batch."));
    }
    return run.hints().join(u' ');
}

} // namespace

BatchPage::BatchPage(Workspace &workspace, QWidget *parent)
    : QWidget(parent), m_workspace(workspace),
      m_run(std::make_unique<Run>(std::make_shared<RunList>(), workspace.pool)), m_model(new ResultsModel),
      m_options(new OptionsForm(this)), m_list(new ListPanel(buildControls())), m_problems(new MessageBar),
      m_news(new MessageBar), m_results(new ResultsPanel(*m_model)), m_progress(new ProgressStrip),
      m_exporter(new Exporter(this)), m_splitter(new QSplitter(Qt::Vertical))
{
    buildLayout();
    // Children go in the order in which they came, and the views must go before their model.
    m_model->setParent(this);
    connectParts();
    setFocusProxy(m_list);
    refresh();
}

bool BatchPage::can(Command command) const
{
    const Tally &tally = m_run->rows().tally();
    switch (command) {
    case Command::Fetch:
    case Command::Preview: return !m_run->isRunning();
    case Command::Cancel: return m_run->isRunning();
    case Command::FetchFailedAgain: return m_run->hasResults() && tally.notPassed() > 0;
    case Command::FetchSelectedAgain:
        return m_run->hasResults() && m_results->view().selectionModel()->hasSelection();
    case Command::ExportAll: return m_run->hasResults();
    case Command::ExportShown:
        return m_run->hasResults() && !m_results->arranged().arrangement().filter.isEmpty();
    }
    return false;
}

void BatchPage::execute(Command command)
{
    if (!can(command))
        return;
    switch (command) {
    case Command::Fetch:
    case Command::Preview: return m_list->whenRead([this, command] { start(command); });
    case Command::Cancel: return m_run->cancel();
    case Command::FetchFailedAgain: return fetchAgain(m_run->rowsNotPassed());
    case Command::FetchSelectedAgain: {
        const QList<int> selected = m_results->view().selectedRows();
        QList<qsizetype> rows(selected.begin(), selected.end());
        std::sort(rows.begin(), rows.end());
        return fetchAgain(rows);
    }
    case Command::ExportAll: return m_exporter->ask(m_model->table(), {});
    case Command::ExportShown:
        return m_exporter->ask(m_model->table(), m_results->arranged().arrangement().filter);
    }
}

TabState BatchPage::state() const
{
    return {m_list->text(),          m_list->choices(),
            m_options->settings(),   m_results->view().columnHeader().columnLayout(),
            m_splitter->saveState(), m_results->splitter().saveState()};
}

void BatchPage::restore(const TabState &state)
{
    m_list->setList(state.text, state.choices);
    m_options->setSettings(state.settings);
    m_results->view().columnHeader().setColumnLayout(state.columns);
    m_splitter->restoreState(state.listSplitter);
    m_results->splitter().restoreState(state.detailsSplitter);
}

QString BatchPage::title() const
{
    if (!m_list->choices().fileName.isEmpty())
        return m_list->choices().fileName;
    const QString &host = m_list->reading().firstHost;
    return host.isEmpty() ? tr("New list") : host;
}

bool BatchPage::mayDiscardResults()
{
    if (m_run->rows().elapsed() - m_exportedUpTo <= m_workspace.worthAskingAfter)
        return true;
    const QString text = m_run->isRunning()
                             ? tr("“%1” is still being fetched. Stop it, and discard its results so far?")
                             : tr("The results for “%1” took a while and have not been exported.");
    QMessageBox question(QMessageBox::Question, tr("Discard results?"), text.arg(excerpt(title(), 60)),
                         QMessageBox::Discard | QMessageBox::Cancel, this);
    question.button(QMessageBox::Cancel)->setText(tr("&Keep"));
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Discard;
}

QPushButton *BatchPage::button(Command command, const QString &text)
{
    auto *made = new QPushButton(text);
    made->setAccessibleName(text);
    connect(made, &QPushButton::clicked, this, [this, command] { execute(command); });
    m_buttons.insert(command, made);
    return made;
}

QWidget *BatchPage::buildControls()
{
    QPushButton *fetch = button(Command::Fetch, tr("Fetch"));
    fetch->setDefault(true);
    fetch->setToolTip(tr("Fetch every URL in the list (Ctrl+Return)"));
    QFont bold = fetch->font();
    bold.setBold(true);
    fetch->setFont(bold);

    auto *actions = new QHBoxLayout;
    actions->addWidget(m_options->moreButton());
    actions->addStretch();
    actions->addWidget(fetch);
    actions->addWidget(button(Command::Cancel, tr("Cancel")));
    auto *controls = new QWidget;
    auto *column = new QVBoxLayout(controls);
    column->setContentsMargins({});
    column->addWidget(m_options->mainFields());
    column->addStretch();
    column->addLayout(actions);
    return controls;
}

void BatchPage::buildLayout()
{
    auto *footer = new QHBoxLayout;
    footer->addWidget(m_progress, 1);
    footer->addWidget(button(Command::FetchFailedAgain, tr("Fetch again")));
    footer->addWidget(button(Command::ExportShown, tr("Export shown rows…")));
    footer->addWidget(button(Command::ExportAll, tr("Export…")));
    m_buttons.value(Command::FetchFailedAgain)
        ->setToolTip(tr("Fetch the rows that did not pass once more (F5)"));

    auto *lower = new QWidget;
    auto *column = new QVBoxLayout(lower);
    column->setContentsMargins({});
    column->addWidget(m_options->moreFields());
    column->addWidget(m_problems);
    column->addWidget(m_results, 1);
    column->addWidget(m_news);
    column->addLayout(footer);

    m_splitter->addWidget(m_list);
    m_splitter->addWidget(lower);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(8);
    (new QVBoxLayout(this))->addWidget(m_splitter);
}

void BatchPage::connectParts()
{
    const auto sayIn = [](MessageBar *bar, Tone tone) {
        return [=](const QString &text) { bar->say(tone, text); };
    };
    connect(m_list, &ListPanel::failed, this, sayIn(m_problems, Tone::Error));
    connect(m_exporter, &Exporter::failed, this, sayIn(m_news, Tone::Error));
    connect(m_exporter, &Exporter::started, this, sayIn(m_news, Tone::Hint));
    connect(m_exporter, &Exporter::succeeded, this, sayIn(m_news, Tone::Success));
    connect(m_exporter, &Exporter::exportedWhole, this, [this](const RunRows &rows) {
        if (rows.runId() == m_run->rows().runId())
            m_exportedUpTo = std::max(m_exportedUpTo, rows.elapsed());
    });

    connect(m_list, &ListPanel::readingChanged, this,
            [this] { m_options->setListShape(m_list->reading().list->shape); });
    connect(m_options, &OptionsForm::changed, this, &BatchPage::checkOptions);
    connect(m_list, &ListPanel::readingChanged, this, &BatchPage::showHints);
    connect(&m_results->view(), &ResultsView::fetchAgainRequested, this,
            [this] { execute(Command::FetchSelectedAgain); });

    connect(m_list, &ListPanel::readingChanged, this, &BatchPage::refresh);
    connect(m_results, &ResultsPanel::changed, this, &BatchPage::refresh);

    connect(m_list, &ListPanel::changed, this, &BatchPage::stateChanged);
    connect(m_options, &OptionsForm::changed, this, &BatchPage::stateChanged);
    connect(&m_results->view().columnHeader(), &ColumnHeader::columnLayoutChanged, this,
            &BatchPage::stateChanged);
    for (const QSplitter *splitter : {m_splitter, &m_results->splitter()})
        connect(splitter, &QSplitter::splitterMoved, this, &BatchPage::stateChanged);
}

void BatchPage::refresh()
{
    for (const auto &[command, pushButton] : m_buttons.asKeyValueRange())
        pushButton->setEnabled(can(command));
    QPushButton *again = m_buttons.value(Command::FetchFailedAgain);
    again->setVisible(again->isEnabled());
    again->setText(tr("Fetch again (%1)").arg(formatCount(m_run->rows().tally().notPassed())));
    QPushButton *shown = m_buttons.value(Command::ExportShown);
    shown->setVisible(shown->isEnabled());
    shown->setText(tr("Export %1 shown…").arg(formatCount(m_results->arranged().rowCount())));
    m_buttons.value(Command::ExportAll)->setText(shown->isEnabled() ? tr("Export all…") : tr("Export…"));
    Q_EMIT statusChanged();
}

void BatchPage::showHints()
{
    if (!m_run->hasResults())
        return;
    const bool outdated = m_fetchedList != std::pair(m_list->text(), m_list->choices());
    m_news->say(
        Tone::Hint,
        outdated
            ? tr("These results are for the list as it was before your change. Press Fetch for new ones.")
            : hintFor(*m_run));
}

void BatchPage::start(Command command)
{
    // A copy: asking the user runs the event loop.
    const ListReading reading = m_list->reading();
    if (reading.list->rows.isEmpty()) {
        m_list->setFocus();
        return showProblem(Problem{reading.problem.isEmpty()
                                       ? tr("There are no URLs yet. Paste some into the box, or open a file.")
                                       : reading.problem});
    }
    if (!optionsAreGood() || !can(command) || !mayDiscardResults())
        return;
    auto run = std::make_unique<Run>(reading.list, m_workspace.pool, &m_workspace.bodies);
    if (command == Command::Fetch) {
        const auto settings = RunSettings::from(m_options->settings(), Naming::Labels);
        // The earlier results stay.
        if (const auto problem = settings ? run->start(*settings) : settings.problem())
            return showProblem(problem);
    }
    m_fetchedList = {m_list->text(), m_list->choices()};
    showRun(std::move(run));
    showProblem({});
}

void BatchPage::fetchAgain(const QList<qsizetype> &rows)
{
    if (!optionsAreGood())
        return;
    const auto settings = RunSettings::from(m_options->settings(), Naming::Labels);
    showProblem(settings ? m_run->repeat(rows, *settings) : settings.problem());
    refresh();
}

void BatchPage::showRun(std::unique_ptr<Run> run)
{
    m_run = std::move(run);
    m_exportedUpTo = {};
    m_model->follow(*m_run);
    const auto showProgress = [this] { m_progress->showProgress(m_run->progress(), m_run->status()); };
    connect(m_run.get(), &Run::ticked, this, showProgress);
    connect(m_run.get(), &Run::finished, this, &BatchPage::refresh);
    connect(m_run.get(), &Run::finished, this, &BatchPage::showHints);
    showProgress();
    refresh();
}

/// Takes the user to a field that is at fault.
bool BatchPage::optionsAreGood()
{
    m_options->checkAgain();
    if (checkOptions())
        return true;
    m_options->focusProblem();
    return false;
}

/// Shows a field's fault, and takes the message away again once it is mended.
bool BatchPage::checkOptions()
{
    const QString problem = m_options->problem();
    if (!problem.isEmpty() || (!m_optionProblem.isEmpty() && m_problems->text() == m_optionProblem))
        m_problems->say(Tone::Error, problem);
    m_optionProblem = problem;
    return problem.isEmpty();
}

void BatchPage::showProblem(const std::optional<Problem> &problem)
{
    m_problems->say(Tone::Error, problem ? problem->message : QString());
    if (problem)
        return;
    m_news->hide();
    // The results need the room.
    m_options->moreButton()->setChecked(false);
}

} // namespace batchfetch::ui
