#include "tab/batch_tab.h"

#include "common/background.h"
#include "common/widgets.h"
#include "input/list_panel.h"
#include "input/login_dialog.h"
#include "input/options_form.h"
#include "input/start_panel.h"
#include "results/column_header.h"
#include "results/exporter.h"
#include "results/history_pane.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "results/summary_pane.h"
#include "results/value_dialog.h"
#include "runs/store/run_file.h"
#include "tab/command_bars.h"
#include "tab/row_reviewer.h"
#include "tab/tab_dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QKeyEvent>
#include <QSplitter>

#include <functional>

namespace batchfetch::ui {

BatchTab::BatchTab(Workspace &workspace, const RunFolder &folder, QWidget *parent)
    : QWidget(parent), m_runs(new TabRuns(workspace, folder, this)), m_model(new ResultsModel),
      m_options(new OptionsForm(this)), m_list(new ListPanel),
      m_inputTracker(new InputTracker(*m_list, *m_options, *m_runs, this)),
      m_starter(new BatchStarter(
          {*m_list, *m_options, *m_inputTracker, *m_runs}, workspace.pool,
          [this] { return mayDiscardResults(Discarding::Run); }, this)),
      m_messages(new TabMessages({*m_list, *m_options, *m_inputTracker, *m_runs}, this)),
      m_exporter(new Exporter(noticeBar(), workspace.exportFileType, this)),
      m_top(new TopBar(m_options->buttons())), m_start(new StartPanel(*m_list, *m_options)),
      m_results(new ResultsPanel(*m_model)),
      m_reviewer(new RowReviewer({*m_list, *m_options, *m_inputTracker, *m_runs}, *m_results, noticeBar(),
                                 workspace.pool, this)),
      m_decisions(new DecisionBar), m_bottom(new BottomBar), m_splitter(new QSplitter(Qt::Vertical))
{
    buildLayout();
    // Children are destroyed in the order they were added, and the model must outlive its views.
    m_model->setParent(this);
    connectInput();
    connectResults();
    connect(m_runs, &TabRuns::savedAs, &workspace.recentFiles, &RecentFiles::add);
    connect(m_runs, &TabRuns::opened, &workspace.recentFiles, &RecentFiles::add);
    connect(m_list, &ListPanel::fileOpened, &workspace.recentFiles, &RecentFiles::add);
    // Queued, because updating the panel deletes the button that may have caused the change.
    connect(&workspace.recentFiles, &RecentFiles::changed, m_start, &StartPanel::showRecentFiles,
            Qt::QueuedConnection);
    m_start->showRecentFiles(workspace.recentFiles.paths());
    refresh();
}

bool BatchTab::can(Command command) const
{
    const RunRows &rows = currentRun().rows();
    const bool hasRows = rows.count() > 0 && m_runs->view() != TabRuns::View::Preview && !m_runs->isLoading();
    const bool hasResults = !m_starter->isBusy() && currentRun().hasResults();
    const bool mayRepeat = hasResults && m_runs->view() == TabRuns::View::LastRun;
    switch (command) {
    case Command::Fetch:
    case Command::Preview:
    case Command::LogIn:
    case Command::AddValueColumn: return !m_starter->isBusy();
    case Command::Cancel: return m_starter->sitemapProgress() || m_runs->canCancel();
    case Command::AskBrowser:
    case Command::FetchFailedAgain: return mayRepeat && rows.tally().notPassed() > 0;
    case Command::FetchSelectedAgain: return mayRepeat && m_results->view().selectionModel()->hasSelection();
    case Command::ExportAll:
    case Command::ChooseExportColumns: return hasRows;
    case Command::ExportReport: return hasResults;
    case Command::ExportShown: return hasRows && !m_results->proxy().sortFilter().filter.isEmpty();
    // The rows of a redirect map are expected to redirect, and the links on pages are in no file of the
    // user's.
    case Command::ExportUpdatedList:
        return hasResults && rows.info().layout.expectUrlColumn < 0 &&
               !rows.info().layout.linkRules.findsLinks() &&
               (rows.tally().permanentRedirects() + rows.tally().decided() > 0 ||
                mayBeAnnotated(rows.info().layout, m_list->choices()));
    case Command::SaveRunAs:
    case Command::CompareWith: return hasResults && rows.file();
    case Command::CopyAsCommand: return !m_list->text().isEmpty();
    default: return m_reviewer->can(command);
    }
}

void BatchTab::execute(Command command)
{
    if (!can(command))
        return;
    const auto ifStillPossible = [this, command](const auto &act) {
        return [this, command, act](const QString &path) {
            if (can(command))
                act(path);
        };
    };
    switch (command) {
    case Command::Fetch:
    case Command::Preview: return m_starter->start(command);
    case Command::Cancel:
        return m_starter->sitemapProgress() ? m_starter->cancelSitemaps() : m_runs->cancel();
    case Command::FetchFailedAgain:
        return m_starter->fetchAgain(currentRun().rows().indexesWhere(needsAttention));
    case Command::FetchSelectedAgain: return m_starter->fetchAgain(m_results->view().selectionInInputOrder());
    case Command::AskBrowser: {
        const QList<qsizetype> selected = m_results->view().selectionInInputOrder();
        const RowGroup chosen = m_results->proxy().sortFilter().filter.group;
        return m_starter->askBrowser(selected.isEmpty() ? chosen.rowsIn(currentRun().rows()) : selected);
    }
    case Command::LogIn: return askForLogin();
    case Command::ExportAll:
    case Command::ExportShown:
    case Command::ExportReport: return exportRows(command);
    case Command::ChooseExportColumns:
        return m_exporter->chooseColumns(m_model->table(), m_results->view().shownColumns());
    case Command::ExportUpdatedList:
        return m_exporter->exportUpdatedList(m_list->list(), m_list->origin(), currentRun().rows());
    case Command::SaveRunAs:
        return askWhereToSaveRun(this, title(),
                                 ifStillPossible([this](const QString &path) { m_runs->saveAs(path); }));
    case Command::CompareWith:
        return askWhatToCompareWith(this, ifStillPossible([this](const QString &path) {
                                        m_runs->showRun(m_runs->chosenRun(), path);
                                    }));
    case Command::CopyAsCommand: return copyCommand();
    case Command::AddValueColumn: return askForValueColumn();
    default: return m_reviewer->execute(command);
    }
}

/// A focus proxy is not used, because the Tab key would then skip the widgets before it.
void BatchTab::takeFocus()
{
    (m_list->isHidden() ? static_cast<QWidget *>(&m_results->view()) : m_list)->setFocus();
}

void BatchTab::goToList()
{
    setListCollapsed(!m_results->isHidden() && m_list->isAncestorOf(QApplication::focusWidget()));
    takeFocus();
}

void BatchTab::openList(const QString &path)
{
    m_list->openFiles({path});
    setListCollapsed(false);
}

TabState BatchTab::state() const
{
    return {m_list->text(),          m_list->choices(),
            m_options->settings(),   m_results->view().columnHeader().columnLayout(),
            m_splitter->saveState(), m_results->splitter().saveState(),
            m_runs->entry(),         m_inputTracker->runOfText(),
            m_list->origin()};
}

void BatchTab::restore(const TabState &state)
{
    m_list->setList(state.text, state.choices, state.origin);
    m_options->setSettings(state.settings);
    m_results->view().columnHeader().setColumnLayout(state.columns);
    m_splitter->restoreState(state.listSplitter);
    m_results->splitter().restoreState(state.detailsSplitter);
    // A state file from 1.0 stores a horizontal splitter.
    m_results->splitter().setOrientation(Qt::Vertical);
    if (!state.runFile.isEmpty())
        m_inputTracker->restore(state.runFile, state.runOfText);
    refresh();
}

bool BatchTab::isUnused() const
{
    return m_list->isUnused() && !m_starter->isBusy() && !m_runs->lastRun().hasResults();
}

QString BatchTab::title() const
{
    if (m_runs->isNamed())
        return printable(QFileInfo(m_runs->entry()).fileName());
    if (!m_list->choices().fileName.isEmpty())
        return m_list->choices().fileName;
    const QString &host = m_list->parsedList().firstHost;
    return host.isEmpty() ? tr("New list") : host;
}

bool BatchTab::mayDiscardResults(Discarding what)
{
    const QString loss = m_runs->discardWarning(what);
    if (loss.isEmpty())
        return true;
    const auto answer = askBeforeDiscarding(this, loss.arg(excerpt(title(), 60)));
    if (answer == QMessageBox::Save)
        m_exporter->ask([this] { return ResultTable(m_runs->lastRun().rows()); }, {});
    return answer == QMessageBox::Discard;
}

bool BatchTab::event(QEvent *event)
{
    // Another program may have added a run while the user was away.
    if ((event->type() == QEvent::WindowActivate || event->type() == QEvent::Show) && !m_starter->isBusy() &&
        m_runs->view() == TabRuns::View::LastRun)
        lookForNewRuns();
    if (isEscape(*event) && m_options->hasOpenGroup())
        return takeEscape(*event, [this] { m_options->closeGroups(); });
    // A letter that is typed in a picker or an option must not decide on rows.
    const QWidget *focused = QApplication::focusWidget();
    if (event->type() == QEvent::ShortcutOverride &&
        (m_list->isAncestorOf(focused) || m_options->groups()->isAncestorOf(focused))) {
        const auto &key = static_cast<const QKeyEvent &>(*event);
        event->setAccepted(!key.text().isEmpty() && key.key() != Qt::Key_Escape &&
                           !key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier));
    }
    return QWidget::event(event);
}

void BatchTab::buildLayout()
{
    auto *lower = new QWidget;
    auto *below = new QVBoxLayout(lower);
    below->setContentsMargins({});
    below->addWidget(m_start, 1);
    below->addWidget(m_results, 1);
    below->addWidget(&noticeBar());
    below->addWidget(m_decisions);
    below->addWidget(m_bottom);
    // These may shrink, so that open options and messages never make the window taller than the screen.
    m_start->setMinimumHeight(fontMetrics().height() * 5);
    m_results->setMinimumHeight(fontMetrics().height() * 8);
    m_splitter->addWidget(m_list);
    m_splitter->addWidget(lower);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({fontMetrics().height() * 22, 1});
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(8);

    auto *beside = new QHBoxLayout;
    beside->addWidget(m_splitter, 1);
    beside->addWidget(m_options->groups());
    auto *column = new QVBoxLayout(this);
    column->setSpacing(4);
    column->addWidget(m_top);
    column->addWidget(&errorBar());
    column->addLayout(beside, 1);
}

void BatchTab::connectInput()
{
    connect(m_top, &TopBar::commandRequested, this, &BatchTab::execute);
    connect(m_top, &TopBar::listToggled, this, [this] {
        setListCollapsed(!m_list->isHidden());
        takeFocus();
    });
    connect(m_list, &ListPanel::parsedListChanged, this,
            [this] { m_options->setListCounts(m_list->parsedList().list->counts); });
    connect(m_list, &ListPanel::descriptionChanged, this, &BatchTab::refresh);
    connect(m_list, &ListPanel::changed, this, &BatchTab::refresh);
    connect(m_list, &ListPanel::changed, this, &BatchTab::stateChanged);
    connect(m_options, &OptionsForm::changed, this, &BatchTab::stateChanged);
    connect(&m_options->login(), &LoginField::loginRequested, this, [this] { execute(Command::LogIn); });

    connect(m_starter, &BatchStarter::sitemapProgressChanged, this, &BatchTab::refresh);
    connect(m_starter, &BatchStarter::refused, m_messages, &TabMessages::refuse);
    connect(m_starter, &BatchStarter::listRefused, this, [this] {
        setListCollapsed(false);
        takeFocus();
    });
    connect(m_starter, &BatchStarter::begun, m_messages, &TabMessages::clear);
    // The options are closed to leave space for the results.
    connect(m_starter, &BatchStarter::begun, m_options, &OptionsForm::closeGroups);
    connect(m_runs, &TabRuns::started, this, [this] {
        setListCollapsed(true);
        m_options->closeGroups();
    });
    connect(m_inputTracker, &InputTracker::loaded, this,
            [this] { setListCollapsed(!m_inputTracker->isEdited()); });
}

void BatchTab::connectResults()
{
    connect(m_runs, &TabRuns::replaced, this, [this] {
        m_model->follow(currentRun());
        refresh();
    });
    connect(m_runs, &TabRuns::ticked, this, &BatchTab::showProgress);
    connect(m_runs, &TabRuns::finished, this, [this] {
        if (noticeBar().text().isEmpty())
            noticeBar().showMessage(MessageBar::Tone::Success, m_start->takeNextSteps());
        refresh();
    });
    connect(m_runs, &TabRuns::changed, this, &BatchTab::refresh);
    connect(m_runs, &TabRuns::changed, this, &BatchTab::stateChanged);
    connect(m_exporter, &Exporter::exportedAllRows, m_runs, &TabRuns::noteExport);
    connect(m_exporter, &Exporter::fileTypeChanged, this, &BatchTab::stateChanged);
    connect(m_exporter, &Exporter::movesChosen, m_reviewer, &RowReviewer::rememberMoves);
    connect(m_reviewer, &RowReviewer::changed, this, &BatchTab::refresh);
    connect(m_decisions, &DecisionBar::commandRequested, this, &BatchTab::execute);

    const ResultsView *view = &m_results->view();
    connect(m_bottom, &BottomBar::commandRequested, this, &BatchTab::execute);
    connect(m_results, &ResultsPanel::changed, this, &BatchTab::refresh);
    connect(&m_results->summary(), &SummaryPane::browserRequested, this, [this](RowGroup group) {
        if (can(Command::AskBrowser))
            m_starter->askBrowser(group.rowsIn(currentRun().rows()));
    });
    connect(&m_results->history(), &HistoryPane::chosen, this,
            [this](int number) { m_runs->showRun(number); });
    connect(&m_results->history(), &HistoryPane::compareRequested, this,
            [this] { execute(Command::CompareWith); });
    connect(view, &ResultsView::fetchAgainRequested, this, [this] { execute(Command::FetchSelectedAgain); });
    connect(view, &ResultsView::copyFailed, this,
            [this](const QString &message) { noticeBar().showMessage(MessageBar::Tone::Error, message); });
    connect(&view->columnHeader(), &ColumnHeader::columnLayoutChanged, this, &BatchTab::stateChanged);
    connect(&view->columnHeader(), &ColumnHeader::valueColumnRequested, this,
            [this] { execute(Command::AddValueColumn); });
    for (const QSplitter *splitter : {m_splitter, &m_results->splitter()})
        connect(splitter, &QSplitter::splitterMoved, this, &BatchTab::stateChanged);
}

void BatchTab::exportRows(Command command)
{
    // The filter applies to this run, but another may be started or loaded while the dialog is open.
    const auto latest = [this, asked = m_model->table()] {
        return m_model->table().rows.runId() == asked.rows.runId() ? m_model->table() : asked;
    };
    m_exporter->ask(
        latest, command == Command::ExportShown ? m_results->proxy().sortFilter().filter : RowFilter(),
        m_results->view().shownColumns(),
        command == Command::ExportReport ? Exporter::Purpose::Report : Exporter::Purpose::Results);
}

void BatchTab::copyCommand()
{
    const auto settings = m_starter->validSettings();
    if (!settings)
        return;
    const bool isAsLastRun =
        !m_inputTracker->isEdited() &&
        StoredSettings::of(settings->typed).values == m_runs->lastRun().rows().info().settings.values;
    const ShellCommand::Request request{m_list->list(), m_list->origin(), settings->typed,
                                        m_runs->isNamed() ? m_runs->entry() : QString(), isAsLastRun};
    runInBackground(
        this, [request] { return ShellCommand::of(request); },
        [this](const Fallible<ShellCommand> &command) {
            if (!command)
                return noticeBar().showMessage(MessageBar::Tone::Error, command.problem().message);
            QGuiApplication::clipboard()->setText(command->text);
            m_messages->reportCopied(*command);
        });
}

void BatchTab::askForValueColumn()
{
    auto *dialog =
        new ValueDialog(m_runs->lastRun().rows(), m_options->settings(), *m_list->parsedList().list, this);
    connect(dialog, &ValueDialog::added, this, [this](const Settings &settings, bool fetchesNow) {
        m_options->setSettings(settings);
        fetchesNow ? execute(Command::Fetch) : m_options->openGroup(Setting::Group::Checks);
    });
    dialog->open();
}

void BatchTab::askForLogin()
{
    auto settings = m_starter->validSettings();
    if (!settings)
        return;
    const RunList &list = *m_list->parsedList().list;
    const auto options = settings->optionsFor(list.counts, list);
    const auto program = options ? findBrowser(settings->checks.browserProgram) : options.problem();
    if (!program)
        return m_messages->refuse(program.problem().message);
    const int row = m_results->view().currentRow();
    const QString url = row >= 0              ? m_model->rowAt(row).fetchUrl
                        : list.rows.isEmpty() ? QString()
                                              : list.rows[0].url;
    auto *dialog = new LoginDialog(*program, *options, url, this);
    connect(dialog, &LoginDialog::loggedIn, this, [this](const QList<QNetworkCookie> &cookies) {
        m_options->login().add(cookies);
        m_messages->reportLogin();
    });
    dialog->open();
}

void BatchTab::setListCollapsed(bool collapsed)
{
    const QWidget *focused = QApplication::focusWidget();
    const bool movesFocus = collapsed && (m_list->isAncestorOf(focused) || m_top->isAncestorOf(focused) ||
                                          m_options->groups()->isAncestorOf(focused));
    if (movesFocus)
        m_results->view().setFocus();
    m_list->setHidden(collapsed);
    refresh();
}

void BatchTab::showProgress()
{
    if (const auto sitemaps = m_starter->sitemapProgress()) {
        return m_bottom->showProgress(
            {.total = std::max<qsizetype>(1, sitemaps->known), .done = sitemaps->done}, sitemaps->describe());
    }
    const bool isBlank = !m_runs->isBusy() && currentRun().rows().count() == 0;
    m_bottom->showProgress(currentRun().progress(), isBlank ? QString() : m_runs->status());
}

/// An accidental key press in the box would prevent the file's list and options from being filled in.
void BatchTab::lockInputWhileLoading(bool hasRows)
{
    const bool isLoadingInput = m_inputTracker->isLoadingInput();
    if (isLoadingInput != m_list->isEnabled())
        return;
    m_list->setEnabled(!isLoadingInput);
    m_options->buttons()->setEnabled(!isLoadingInput);
    m_options->groups()->setEnabled(!isLoadingInput);
    if (isLoadingInput || !hasRows)
        m_list->setHidden(isLoadingInput);
    if (!isLoadingInput && isVisible() && !m_results->isAncestorOf(QApplication::focusWidget()))
        takeFocus();
}

void BatchTab::refresh()
{
    // Saving a decision mostly takes a moment, in which the buttons should not flicker.
    if (m_runs->isDeciding())
        return showProgress();
    const bool hasRows = currentRun().rows().count() > 0;
    m_results->setVisible(hasRows);
    lockInputWhileLoading(hasRows);
    m_start->setVisible(!hasRows && !m_inputTracker->isLoadingInput());
    m_start->setHasList(!m_list->text().isEmpty());
    m_results->showHistory(m_runs->history(), m_runs->chosenRun(), m_starter->isBusy());
    m_results->summary().setBrowserEnabled(can(Command::AskBrowser));
    m_options->login().setEnabled(can(Command::LogIn));
    showProgress();
    m_top->enable(std::bind_front(&BatchTab::can, this));
    m_top->showList(hasRows, m_list->isHidden(),
                    m_inputTracker->isLoadingInput() || m_list->isUnused() ? QString()
                                                                           : m_list->description());
    m_decisions->enable(std::bind_front(&BatchTab::can, this));
    m_decisions->showSubject(m_reviewer->subject());
    m_bottom->enable(std::bind_front(&BatchTab::can, this));
    m_bottom->showCounts(currentRun().rows(), m_results->proxy().rowCount());
    Q_EMIT statusChanged();
}

} // namespace batchfetch::ui
