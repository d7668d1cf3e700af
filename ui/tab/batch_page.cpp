#include "tab/batch_page.h"

#include "common/escape_key.h"
#include "common/message_bar.h"
#include "input/list_panel.h"
#include "input/options/options_form.h"
#include "input/start_panel.h"
#include "results/column_header.h"
#include "results/export/exporter.h"
#include "results/export/list_export.h"
#include "results/history/history_pane.h"
#include "results/progress_strip.h"
#include "results/results_panel.h"
#include "results/results_view.h"
#include "tab/command_bars.h"
#include "tab/command_copy.h"
#include "tab/run_dialogs.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QSplitter>

namespace batchfetch::ui {

BatchPage::BatchPage(Workspace &workspace, const RunFolder &folder, QWidget *parent)
    : QWidget(parent), m_runs(new TabRuns(workspace, folder, this)),
      m_sitemaps(new SitemapReader(workspace.pool, this)), m_model(new ResultsModel),
      m_options(new OptionsForm(this)), m_list(new ListPanel), m_exporter(new Exporter(this)),
      m_listOfRun(new ListOfRun(*m_list, *m_options, *m_runs, this)),
      m_starter(new BatchStarter(
          {*m_list, *m_options, *m_listOfRun, *m_runs}, *m_sitemaps,
          [this] { return mayDiscardResults(Discarding::Run); }, this)),
      m_messages(new PageMessages({*m_list, *m_options, *m_listOfRun, *m_runs}, *m_exporter, this)),
      m_top(new TopBar(m_options->buttons())), m_start(new StartPanel(workspace.recentFiles)),
      m_results(new ResultsPanel(*m_model)), m_bottom(new BottomBar), m_splitter(new QSplitter(Qt::Vertical))
{
    buildLayout();
    // Children go in the order in which they came, and the views must go before their model.
    m_model->setParent(this);
    connectInput();
    connectResults();
    connect(m_runs, &TabRuns::savedAs, &workspace.recentFiles, &RecentFiles::note);
    refresh();
}

bool BatchPage::can(Command command) const
{
    const RunRows &rows = currentRun().rows();
    const bool hasRows = rows.count() > 0 && m_runs->view() != TabRuns::View::Preview && !m_runs->isLoading();
    const bool hasResults = !m_starter->isBusy() && currentRun().hasResults();
    const bool mayRepeat = hasResults && m_runs->view() == TabRuns::View::LastRun;
    switch (command) {
    case Command::Fetch:
    case Command::Preview: return !m_starter->isBusy();
    case Command::Cancel: return m_sitemaps->isReading() || m_runs->canCancel();
    case Command::FetchFailedAgain: return mayRepeat && rows.tally().notPassed() > 0;
    case Command::FetchSelectedAgain: return mayRepeat && m_results->view().selectionModel()->hasSelection();
    case Command::ExportAll: return hasRows;
    case Command::ExportShown: return hasRows && !m_results->arranged().arrangement().filter.isEmpty();
    // The rows of a redirect map are meant to have moved.
    case Command::ExportUpdatedList:
        return hasResults && rows.tally().permanentRedirects() > 0 && rows.info().layout.expectUrlColumn < 0;
    case Command::SaveRunAs:
    case Command::CompareWith: return hasResults && rows.file();
    case Command::CopyAsCommand: return !m_list->text().isEmpty();
    }
    return false;
}

void BatchPage::execute(Command command)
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
    case Command::Cancel: return m_sitemaps->isReading() ? m_sitemaps->cancel() : m_runs->cancel();
    case Command::FetchFailedAgain:
        return m_starter->fetchAgain(currentRun().rows().indexesWhere(needsAttention));
    case Command::FetchSelectedAgain: {
        const QList<int> selected = m_results->view().selectedRows();
        QList<qsizetype> rows(selected.begin(), selected.end());
        std::sort(rows.begin(), rows.end());
        return m_starter->fetchAgain(rows);
    }
    case Command::ExportAll: return exportRows({});
    case Command::ExportShown: return exportRows(m_results->arranged().arrangement().filter);
    case Command::ExportUpdatedList:
        return exportUpdatedList(m_list->list(), m_list->origin(), currentRun().rows(), news());
    case Command::SaveRunAs:
        return askWhereToSaveRun(this, title(),
                                 ifStillPossible([this](const QString &path) { m_runs->saveAs(path); }));
    case Command::CompareWith:
        return askWhatToCompareWith(this, ifStillPossible([this](const QString &path) {
                                        m_runs->showRun(m_runs->chosenRun(), path);
                                    }));
    case Command::CopyAsCommand: return copyCommand();
    }
}

/// Not by a focus proxy, which would make Tab skip all that comes before it.
void BatchPage::takeFocus()
{
    (m_list->isHidden() ? static_cast<QWidget *>(&m_results->view()) : m_list)->setFocus();
}

void BatchPage::goToList()
{
    setListFolded(!m_results->isHidden() && m_list->isAncestorOf(QApplication::focusWidget()));
    takeFocus();
}

TabState BatchPage::state() const
{
    return {m_list->text(),          m_list->choices(),
            m_options->settings(),   m_results->view().columnHeader().columnLayout(),
            m_splitter->saveState(), m_results->splitter().saveState(),
            m_runs->entry(),         m_listOfRun->runOfText(),
            m_list->origin()};
}

void BatchPage::restore(const TabState &state)
{
    m_list->setList(state.text, state.choices, state.origin);
    m_options->setSettings(state.settings);
    m_results->view().columnHeader().setColumnLayout(state.columns);
    m_splitter->restoreState(state.listSplitter);
    m_results->splitter().restoreState(state.detailsSplitter);
    // In 1.0 the details were beside the table.
    m_results->splitter().setOrientation(Qt::Vertical);
    if (!state.runFile.isEmpty())
        m_listOfRun->restore(state.runFile, state.runOfText);
    refresh();
}

bool BatchPage::isUnused() const
{
    return m_list->isUnused() && !m_starter->isBusy() && !m_runs->lastRun().hasResults();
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

bool BatchPage::mayDiscardResults(Discarding what)
{
    const QString loss = m_runs->whatIsLost(what);
    if (loss.isEmpty())
        return true;
    const Parting answer = askBeforeDiscarding(this, loss.arg(excerpt(title(), 60)));
    if (answer == Parting::Export)
        m_exporter->ask([this] { return ResultTable(m_runs->lastRun().rows()); }, {});
    return answer == Parting::Discard;
}

bool BatchPage::event(QEvent *event)
{
    // The user comes back to the tab, perhaps after a night.
    if ((event->type() == QEvent::WindowActivate || event->type() == QEvent::Show) && !m_starter->isBusy() &&
        m_runs->view() == TabRuns::View::LastRun)
        lookForNewRuns();
    if (isEscape(*event) && m_options->hasOpenGroup())
        return takeEscape(*event, [this] { m_options->closeGroups(); });
    return QWidget::event(event);
}

void BatchPage::buildLayout()
{
    auto *lower = new QWidget;
    auto *below = new QVBoxLayout(lower);
    below->setContentsMargins({});
    below->addWidget(m_start, 1);
    below->addWidget(m_results, 1);
    below->addWidget(&news());
    below->addWidget(m_bottom);
    // They give way, so that open options and messages never push the window off the screen.
    m_start->setMinimumHeight(fontMetrics().height() * 5);
    m_results->setMinimumHeight(fontMetrics().height() * 8);
    m_splitter->addWidget(m_list);
    m_splitter->addWidget(lower);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({fontMetrics().height() * 14, 1});
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(8);

    auto *column = new QVBoxLayout(this);
    column->setSpacing(4);
    for (QWidget *part : std::initializer_list<QWidget *>{m_top, m_options->groups(), &problems()})
        column->addWidget(part);
    column->addWidget(m_splitter, 1);
}

void BatchPage::connectInput()
{
    connect(m_top, &TopBar::commanded, this, &BatchPage::execute);
    connect(m_top, &TopBar::listToggled, this, [this] {
        setListFolded(!m_list->isHidden());
        takeFocus();
    });
    connect(m_start, &StartPanel::exampleChosen, this, [this](const QString &text) {
        m_list->setList(text, {});
        takeFocus();
    });
    connect(m_list, &ListPanel::readingChanged, this,
            [this] { m_options->setListShape(m_list->reading().list->shape); });
    connect(m_list, &ListPanel::descriptionChanged, this, &BatchPage::refresh);
    connect(m_list, &ListPanel::changed, this, &BatchPage::refresh);
    connect(m_list, &ListPanel::changed, this, &BatchPage::stateChanged);
    connect(m_options, &OptionsForm::changed, this, &BatchPage::stateChanged);

    connect(m_sitemaps, &SitemapReader::failed, m_messages, &PageMessages::refuse);
    connect(m_sitemaps, &SitemapReader::changed, this, &BatchPage::refresh);
    connect(m_starter, &BatchStarter::refused, m_messages, &PageMessages::refuse);
    connect(m_starter, &BatchStarter::listIsAtFault, this, [this] {
        setListFolded(false);
        takeFocus();
    });
    connect(m_starter, &BatchStarter::begun, m_messages, &PageMessages::clear);
    // The results need the room.
    connect(m_starter, &BatchStarter::begun, m_options, &OptionsForm::closeGroups);
    connect(m_runs, &TabRuns::started, this, [this] {
        setListFolded(true);
        m_options->closeGroups();
    });
    connect(m_listOfRun, &ListOfRun::loaded, this, [this] { setListFolded(!m_listOfRun->isEdited()); });
}

void BatchPage::connectResults()
{
    connect(m_runs, &TabRuns::replaced, this, [this] {
        m_model->follow(currentRun());
        refresh();
    });
    connect(m_runs, &TabRuns::ticked, this, &BatchPage::showProgress);
    connect(m_runs, &TabRuns::finished, this, &BatchPage::refresh);
    connect(m_runs, &TabRuns::changed, this, &BatchPage::refresh);
    connect(m_runs, &TabRuns::changed, this, &BatchPage::stateChanged);
    connect(m_exporter, &Exporter::exportedWhole, m_runs, &TabRuns::noteExport);

    const ResultsView *view = &m_results->view();
    connect(m_bottom, &BottomBar::commanded, this, &BatchPage::execute);
    connect(m_results, &ResultsPanel::changed, this, &BatchPage::refresh);
    connect(&m_results->history(), &HistoryPane::chosen, this,
            [this](int number) { m_runs->showRun(number); });
    connect(&m_results->history(), &HistoryPane::compareRequested, this,
            [this] { execute(Command::CompareWith); });
    connect(view, &ResultsView::fetchAgainRequested, this, [this] { execute(Command::FetchSelectedAgain); });
    connect(view, &ResultsView::copyFailed, this,
            [this](const QString &message) { news().say(MessageBar::Tone::Error, message); });
    connect(&view->columnHeader(), &ColumnHeader::columnLayoutChanged, this, &BatchPage::stateChanged);
    for (const QSplitter *splitter : {m_splitter, &m_results->splitter()})
        connect(splitter, &QSplitter::splitterMoved, this, &BatchPage::stateChanged);
}

void BatchPage::exportRows(const RowFilter &filter)
{
    // The filter is for this run, and another may be started or loaded while the dialogs are open.
    const auto latest = [this, asked = m_model->table()] {
        return m_model->table().rows.runId() == asked.rows.runId() ? m_model->table() : asked;
    };
    m_exporter->ask(latest, filter, m_results->view().shownColumns());
}

void BatchPage::copyCommand()
{
    const auto settings = m_starter->goodSettings();
    if (!settings)
        return;
    const bool isAsLastRun = !m_listOfRun->isEdited() && StoredSettings::of(settings->typed).values ==
                                                             m_runs->lastRun().rows().info().settings.values;
    copyAsCommand({m_list->list(), m_list->origin(), settings->typed,
                   m_runs->isNamed() ? m_runs->entry() : QString(), isAsLastRun},
                  news());
}

void BatchPage::setListFolded(bool folded)
{
    const QWidget *focused = QApplication::focusWidget();
    const bool movesFocus = folded && (m_list->isAncestorOf(focused) || m_top->isAncestorOf(focused) ||
                                       m_options->groups()->isAncestorOf(focused));
    if (movesFocus)
        m_results->view().setFocus();
    m_list->setHidden(folded);
    refresh();
}

void BatchPage::showProgress()
{
    if (const SitemapProgress sitemaps = m_sitemaps->progress(); m_sitemaps->isReading()) {
        return m_bottom->progress().showProgress(
            {.total = std::max<qsizetype>(1, sitemaps.known), .done = sitemaps.done}, sitemaps.describe());
    }
    const bool isBlank = !m_runs->isBusy() && currentRun().rows().count() == 0;
    m_bottom->progress().showProgress(currentRun().progress(), isBlank ? QString() : m_runs->status());
}

/// A key that strayed into the box would keep the file's list and options out.
void BatchPage::holdInputWhileAwaited(bool hasRows)
{
    const bool isAwaited = m_listOfRun->isAwaited();
    if (isAwaited != m_list->isEnabled())
        return;
    m_list->setEnabled(!isAwaited);
    m_options->buttons()->setEnabled(!isAwaited);
    m_options->groups()->setEnabled(!isAwaited);
    if (isAwaited || !hasRows)
        m_list->setHidden(isAwaited);
    if (!isAwaited && isVisible() && !m_results->isAncestorOf(QApplication::focusWidget()))
        takeFocus();
}

void BatchPage::refresh()
{
    const bool hasRows = currentRun().rows().count() > 0;
    m_results->setVisible(hasRows);
    holdInputWhileAwaited(hasRows);
    m_start->setVisible(!hasRows && !m_listOfRun->isAwaited());
    m_start->setHasList(!m_list->text().isEmpty());
    m_results->showHistory(m_runs->history(), m_runs->chosenRun(), m_starter->isBusy());
    showProgress();
    m_top->enable(std::bind_front(&BatchPage::can, this));
    m_top->showList(hasRows, m_list->isHidden(),
                    m_listOfRun->isAwaited() ? QString() : m_list->description());
    m_bottom->enable(std::bind_front(&BatchPage::can, this));
    m_bottom->showCounts(currentRun().rows(), m_results->arranged().rowCount());
    Q_EMIT statusChanged();
}

} // namespace batchfetch::ui
