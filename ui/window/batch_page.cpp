#include "window/batch_page.h"

#include "common/message_bar.h"
#include "input/list_panel.h"
#include "options/options_form.h"
#include "results/column_header.h"
#include "results/exporter.h"
#include "results/progress_strip.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "window/run_dialogs.h"
#include "window/run_hints.h"
#include "window/sitemap_reader.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>
#include <QSplitter>

namespace batchfetch::ui {

using Tone = MessageBar::Tone;

BatchPage::BatchPage(Workspace &workspace, const RunFolder &folder, QWidget *parent)
    : QWidget(parent), m_runs(new TabRuns(workspace, folder, this)),
      m_sitemaps(new SitemapReader(workspace.pool, this)), m_model(new ResultsModel),
      m_options(new OptionsForm(this)), m_list(new ListPanel(buildControls())), m_problems(new MessageBar),
      m_warning(new MessageBar), m_news(new MessageBar), m_results(new ResultsPanel(*m_model)),
      m_progress(new ProgressStrip), m_exporter(new Exporter(this)), m_splitter(new QSplitter(Qt::Vertical))
{
    buildLayout();
    // Children go in the order in which they came, and the views must go before their model.
    m_model->setParent(this);
    connectParts();
    connectRuns();
    setFocusProxy(m_list);
    refresh();
}

bool BatchPage::can(Command command) const
{
    const bool hasResults = !isBusy() && currentRun().hasResults();
    switch (command) {
    case Command::Fetch:
    case Command::Preview: return !isBusy();
    case Command::Cancel: return m_sitemaps->isReading() || m_runs->canCancel();
    case Command::FetchFailedAgain: return hasResults && currentRun().rows().tally().notPassed() > 0;
    case Command::FetchSelectedAgain: return hasResults && m_results->view().selectionModel()->hasSelection();
    case Command::ExportAll: return hasResults;
    case Command::ExportShown: return hasResults && !m_results->arranged().arrangement().filter.isEmpty();
    case Command::SaveRunAs: return hasResults && currentRun().rows().file();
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
    case Command::Cancel: return m_sitemaps->isReading() ? m_sitemaps->cancel() : m_runs->cancel();
    case Command::FetchFailedAgain: return fetchAgain(currentRun().rows().indexesWhere(needsAttention));
    case Command::FetchSelectedAgain: {
        const QList<int> selected = m_results->view().selectedRows();
        QList<qsizetype> rows(selected.begin(), selected.end());
        std::sort(rows.begin(), rows.end());
        return fetchAgain(rows);
    }
    case Command::ExportAll: return m_exporter->ask(m_model->table(), {}, m_results->view().furtherColumns());
    case Command::ExportShown:
        return m_exporter->ask(m_model->table(), m_results->arranged().arrangement().filter,
                               m_results->view().furtherColumns());
    case Command::SaveRunAs:
        return askWhereToSaveRun(this, title(), [this](const QString &path) {
            if (can(Command::SaveRunAs))
                m_runs->saveAs(path);
        });
    }
}

TabState BatchPage::state() const
{
    return {m_list->text(),          m_list->choices(),
            m_options->settings(),   m_results->view().columnHeader().columnLayout(),
            m_splitter->saveState(), m_results->splitter().saveState(),
            m_runs->entry(),         isListEdited() ? TabState::textIsEdited : m_runOfList};
}

void BatchPage::restore(const TabState &state)
{
    m_list->setList(state.text, state.choices);
    m_options->setSettings(state.settings);
    m_results->view().columnHeader().setColumnLayout(state.columns);
    m_splitter->restoreState(state.listSplitter);
    m_results->splitter().restoreState(state.detailsSplitter);
    if (!state.runFile.isEmpty())
        loadRuns(state.runFile, state.runOfText);
}

void BatchPage::openRunFile(const QString &path)
{
    m_problems->hide();
    m_runOfList = TabState::textIsInFile;
    m_listOfRun = {m_list->text(), m_list->choices()};
    m_runs->open(path);
}

bool BatchPage::isUnused() const
{
    return m_list->isUnused() && !isBusy() && !m_runs->lastRun().hasResults();
}

QString BatchPage::title() const
{
    if (m_runs->isNamed())
        return printable(QFileInfo(m_runs->entry()).fileName());
    if (!m_list->choices().fileName.isEmpty())
        return m_list->choices().fileName;
    const QString &host = m_list->reading().firstHost;
    return host.isEmpty() ? tr("New list") : host;
}

bool BatchPage::mayDiscardResults(Leaving leaving)
{
    const QString loss = m_runs->whatIsLost(leaving);
    if (loss.isEmpty())
        return true;
    const Parting answer = askBeforeDiscarding(this, loss.arg(excerpt(title(), 60)));
    if (answer == Parting::Export)
        m_exporter->ask(ResultTable(m_runs->lastRun().rows()), {});
    return answer == Parting::Discard;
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
    actions->addWidget(m_options->buttons());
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
    column->addWidget(m_options->foldedFields());
    column->addWidget(m_problems);
    column->addWidget(m_warning);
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
    connect(m_sitemaps, &SitemapReader::failed, this, sayIn(m_problems, Tone::Error));
    connect(m_sitemaps, &SitemapReader::changed, this, &BatchPage::refresh);
    connect(m_exporter, &Exporter::misnamed, this, sayIn(m_news, Tone::Hint));
    connect(m_exporter, &Exporter::failed, this, sayIn(m_news, Tone::Error));
    connect(&m_results->view(), &ResultsView::copyFailed, this, sayIn(m_news, Tone::Error));
    connect(m_exporter, &Exporter::started, this, sayIn(m_news, Tone::Hint));
    connect(m_exporter, &Exporter::succeeded, this, sayIn(m_news, Tone::Success));
    connect(m_exporter, &Exporter::exportedWhole, m_runs, &TabRuns::noteExport);

    connect(m_list, &ListPanel::readingChanged, this,
            [this] { m_options->setListShape(m_list->reading().list->shape); });
    connect(m_options, &OptionsForm::changed, this, &BatchPage::checkOptions);
    // A reading comes late, and must not take away what has been said since, such as "Saved as".
    connect(m_list, &ListPanel::readingChanged, this, [this] {
        if (isListEdited() != m_hintsAreForEditedList)
            showHints();
    });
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

void BatchPage::connectRuns()
{
    connect(m_runs, &TabRuns::replaced, this, [this] {
        m_model->follow(currentRun());
        m_news->hide();
        showHints();
        refresh();
    });
    connect(m_runs, &TabRuns::loaded, this, &BatchPage::onLoaded);
    connect(m_runs, &TabRuns::started, this, [this](bool isNewRun) {
        if (isNewRun) {
            m_listOfRun = m_listToFetch;
            m_runOfList = currentRun().rows().info().number;
        }
        m_optionsOfFile.clear();
        showProblem({});
    });
    connect(m_runs, &TabRuns::ticked, this, &BatchPage::showProgress);
    connect(m_runs, &TabRuns::noticed, this, [this](const QString &text) { m_news->say(Tone::Hint, text); });
    connect(m_runs, &TabRuns::finished, this, [this] {
        if (const auto &failure = m_runs->lastRun().failure())
            showProblem(Problem{tr("The run has stopped. %1").arg(failure->message)});
        showHints();
        refresh();
    });
    connect(m_runs, &TabRuns::savedAs, this, [this](const QString &path) {
        showProblem({});
        m_news->say(Tone::Success,
                    tr("Saved as %1. This tab's runs go there from now on.").arg(printable(path)));
    });
    connect(m_runs, &TabRuns::failed, this,
            [this](const QString &message) { showProblem(Problem{message}); });
    connect(m_runs, &TabRuns::changed, this, &BatchPage::refresh);
    connect(m_runs, &TabRuns::changed, this, &BatchPage::stateChanged);
}

void BatchPage::showProgress()
{
    if (const SitemapProgress sitemaps = m_sitemaps->progress(); m_sitemaps->isReading()) {
        return m_progress->showProgress(
            {.total = std::max<qsizetype>(1, sitemaps.known), .done = sitemaps.done}, sitemaps.describe());
    }
    const bool isBlank = !m_runs->isBusy() && currentRun().rows().count() == 0;
    m_progress->showProgress(currentRun().progress(), isBlank ? QString() : m_runs->status());
}

void BatchPage::refresh()
{
    showProgress();
    for (const auto &[command, pushButton] : m_buttons.asKeyValueRange())
        pushButton->setEnabled(can(command));
    QPushButton *again = m_buttons.value(Command::FetchFailedAgain);
    again->setVisible(again->isEnabled());
    again->setText(tr("Fetch again (%1)").arg(formatCount(currentRun().rows().tally().notPassed())));
    QPushButton *shown = m_buttons.value(Command::ExportShown);
    shown->setVisible(shown->isEnabled());
    shown->setText(tr("Export %1 shown…").arg(formatCount(m_results->arranged().rowCount())));
    m_buttons.value(Command::ExportAll)->setText(shown->isEnabled() ? tr("Export all…") : tr("Export…"));
    Q_EMIT statusChanged();
}

void BatchPage::showHints()
{
    if (!m_runs->lastRun().hasResults())
        return;
    m_hintsAreForEditedList = isListEdited();
    if (m_hintsAreForEditedList && !m_runs->isPreviewing())
        m_news->say(
            Tone::Hint,
            tr("These results are for the list as it was before your change. Press Fetch for new ones."));
    else
        m_news->say(Tone::Hint, hintFor(*m_runs, m_optionsOfFile));
}

bool BatchPage::isBusy() const
{
    return m_runs->isBusy() || m_sitemaps->isReading();
}

bool BatchPage::isListEdited() const
{
    return m_listOfRun != EditableList{m_list->text(), m_list->choices()};
}

void BatchPage::loadRuns(const QString &entry, int runOfText)
{
    m_runOfList = runOfText;
    m_listOfRun = runOfText == TabState::textIsEdited ? EditableList()
                                                      : EditableList{m_list->text(), m_list->choices()};
    // Another program may have added a run since the tab was remembered.
    m_runs->load(entry,
                 [runOfText](int run) { return runOfText != TabState::textIsEdited && run != runOfText; });
}

void BatchPage::onLoaded(const std::optional<EditableList> &list)
{
    const RunInfo &run = currentRun().rows().info();
    // What the user has typed meanwhile stays.
    if (list && !isListEdited()) {
        m_list->setList(list->text, list->choices);
        m_listOfRun = {m_list->text(), m_list->choices()};
        if (std::exchange(m_runOfList, run.number) == TabState::textIsInFile) {
            m_options->setSettings(run.settings.values);
            m_optionsOfFile = describe(run.settings.values, Naming::Labels);
        }
    }
    showHints();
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
    const EditableList typed{m_list->text(), m_list->choices()};
    if (!optionsAreGood() || !can(command))
        return;
    const auto settings = RunSettings::from(m_options->settings(), Naming::Labels);
    if (!settings)
        return showProblem(settings.problem());
    if (command == Command::Fetch && !(mayDiscardResults(Leaving::Run) && can(command)))
        return;
    m_listToFetch = typed;
    if (!typed.choices.readsSitemaps)
        return startOn(reading.list, *settings, command);
    showProblem({});
    m_sitemaps->read(*reading.list, *settings, [this, command](const auto &list, const RunSettings &left) {
        if (m_listToFetch == EditableList{m_list->text(), m_list->choices()})
            m_list->showNotices(list->notices + QStringList{left.warningFor(list->shape, *list)});
        startOn(list, left, command);
    });
}

void BatchPage::startOn(const std::shared_ptr<const RunList> &list, const RunSettings &settings,
                        Command command)
{
    if (command == Command::Fetch)
        return m_runs->fetch(list, settings);
    showProblem({});
    m_runs->preview(list);
}

void BatchPage::fetchAgain(const QList<qsizetype> &rows)
{
    if (!optionsAreGood())
        return;
    const auto settings = RunSettings::from(m_options->settings(), Naming::Labels);
    if (settings)
        m_runs->fetchAgain(rows, *settings);
    else
        showProblem(settings.problem());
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
    // Once dismissed, it stays away until it has something else to say.
    if (const QString warning = m_options->warning(); std::exchange(m_optionWarning, warning) != warning)
        m_warning->say(Tone::Hint, warning);
    return problem.isEmpty();
}

void BatchPage::showProblem(const std::optional<Problem> &problem)
{
    m_problems->say(Tone::Error, problem ? problem->message : QString());
    if (problem)
        return;
    m_news->hide();
    // The results need the room.
    m_options->closeGroups();
}

} // namespace batchfetch::ui
