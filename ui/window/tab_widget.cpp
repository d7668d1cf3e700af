#include "window/tab_widget.h"

#include "common/widgets.h"
#include "input/list_panel.h"
#include "input/options_form.h"
#include "input/start_panel.h"
#include "system/files.h"
#include "window/help.h"

#include <QDir>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QTabBar>
#include <QToolButton>
#include <QUrl>

#include <array>

namespace batchfetch::ui {
namespace {

/// The settings that decide which server a request reaches, or which servers are trusted.
constexpr std::array routingSettings{"proxy",      "staging",  "resolve",
                                     "connect-to", "insecure", "allow-private"};

TabState forNewTab(TabState state)
{
    state.text.clear();
    state.choices = {};
    state.origin = {};
    state.runFile.clear();
    state.runOfText = TabState::textIsEdited;
    state.settings = withoutSecrets(state.settings);
    state.settings.remove(QStringLiteral("cookies"));
    // Checks are specific to one list.
    for (const Setting &setting : allSettings()) {
        if (setting.group == Setting::Group::Checks)
            state.settings.remove(setting.name);
    }
    state.settings.insert(defaultSettings());
    return state;
}

/// Distinguishes tabs with the same title by the folder of the file, or by the path of the first URL.
QString distinctTitleOf(const BatchTab &tab)
{
    const QString file = tab.runs().isNamed() ? tab.runs().entry() : tab.list().origin().paths.value(0);
    if (!file.isEmpty())
        return QFileInfo(file).dir().dirName() + u'/' + tab.title();
    const ParsedList &reading = tab.list().parsedList();
    const QString path = QUrl::fromUserInput(reading.list->rows.value(0).url.left(500)).path();
    return tab.title() == reading.firstHost && path.size() > 1 ? QString(tab.title() + path) : tab.title();
}

} // namespace

TabWidget::TabWidget(Workspace &workspace, QWidget *parent) : QTabWidget(parent), m_workspace(workspace)
{
    setAccessibleName(tr("Lists"));
    setDocumentMode(true);
    setMovable(true);
    QToolButton *add = flatButton(tr("+ New tab"), tr("New tab"), tr("Open a new tab (Ctrl+T)"));
    setCornerWidget(add);
    addBatchTab(forNewTab({}));

    connect(add, &QToolButton::clicked, this, &TabWidget::newTab);
    connect(this, &QTabWidget::currentChanged, this, &TabWidget::stateChanged);
    connect(this, &QTabWidget::currentChanged, this, &TabWidget::statusChanged);
    connect(&workspace.recentFiles, &RecentFiles::changed, this, &TabWidget::stateChanged);
    connect(tabBar(), &QTabBar::tabMoved, this, &TabWidget::stateChanged);
}

void TabWidget::newTab()
{
    const TabState state = forNewTab(currentTab().state());
    addBatchTab(state);
    const auto isInherited = [&](const char *name) { return state.settings.contains(QLatin1String(name)); };
    if (std::ranges::any_of(routingSettings, isInherited))
        currentTab().options().openGroup(Setting::Group::Access);
}

void TabWidget::ensureUnusedTab()
{
    if (currentTab().isUnused())
        return;
    TabState state = forNewTab(currentTab().state());
    for (const char *name : routingSettings)
        state.settings.remove(QLatin1String(name));
    addBatchTab(state);
}

void TabWidget::closeTab(int index)
{
    BatchTab &closing = tabAt(index);
    if (!closing.mayDiscardResults(Discarding::Tab))
        return;
    if (closing.isUnused()) {
        m_folder.discard(closing.runs().entry());
    } else {
        forgetClosedTab();
        m_lastClosed = closing.state();
    }
    if (count() == 1)
        newTab();
    removeTab(indexOf(&closing));
    closing.disconnect(this);
    closing.deleteLater();
    updateTitles();
    Q_EMIT stateChanged();
}

void TabWidget::reopenTab()
{
    if (const auto state = std::exchange(m_lastClosed, std::nullopt))
        addBatchTab(*state);
}

void TabWidget::forgetClosedTab()
{
    if (const auto state = std::exchange(m_lastClosed, std::nullopt))
        m_folder.discard(state->runFile);
}

void TabWidget::openFiles(const QStringList &paths)
{
    for (const QString &path : paths) {
        // The tab adds a file once it has accepted it. This takes out one that has gone.
        if (!QFileInfo::exists(path))
            recentFiles().add(path);
        if (RunFile::isMeant(path)) {
            openRunFile(QFileInfo(path).absoluteFilePath());
            continue;
        }
        ensureUnusedTab();
        currentTab().list().openFiles({path});
    }
}

void TabWidget::offerFiles(const QStringList &paths)
{
    if (paths.size() < 2 || std::ranges::any_of(paths, RunFile::isMeant))
        return openFiles(paths);
    auto *question =
        new QMessageBox(QMessageBox::Question, tr("Open %1 files").arg(paths.size()),
                        tr("Open these %1 files as one list, or each in its own tab?").arg(paths.size()),
                        QMessageBox::Cancel, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    QPushButton *one = question->addButton(tr("&One List"), QMessageBox::AcceptRole);
    const QPushButton *each = question->addButton(tr("A &Tab Each"), QMessageBox::AcceptRole);
    question->setDefaultButton(one);
    connect(each, &QPushButton::clicked, this, [this, paths] { openFiles(paths); });
    connect(one, &QPushButton::clicked, this, [this, paths] {
        ensureUnusedTab();
        currentTab().list().openFiles(paths);
    });
    question->open();
}

void TabWidget::askForFolder()
{
    QFileDialog *dialog = newOpenDialog(this, tr("Open a Folder"));
    dialog->setFileMode(QFileDialog::Directory);
    connect(dialog, &QFileDialog::filesSelected, this, &TabWidget::openFiles);
    dialog->open();
}

void TabWidget::askForFiles()
{
    QFileDialog *dialog = newOpenDialog(this, tr("Open"));
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &TabWidget::offerFiles);
    dialog->open();
}

void TabWidget::askForListOfTab()
{
    QFileDialog *dialog = newOpenDialog(&currentTab(), tr("Open a List in This Tab"));
    connect(dialog, &QFileDialog::fileSelected, this, [this, tab = &currentTab()](const QString &path) {
        RunFile::isMeant(path) ? openFiles({path}) : tab->openList(path);
    });
    dialog->open();
}

void TabWidget::openRunFile(const QString &path)
{
    for (int index = 0; index < count(); ++index) {
        const TabRuns &runs = tabAt(index).runs();
        const auto file = runs.lastRun().rows().file();
        // A tab that has just been restored is still reading its file.
        if (isSameFile(path, file ? file->path() : runs.isBusy() ? runs.entry() : QString())) {
            recentFiles().add(path);
            tabAt(index).lookForNewRuns();
            return setCurrentIndex(index);
        }
    }
    ensureUnusedTab();
    currentTab().openRunFile(path);
}

bool TabWidget::mayDiscardResults()
{
    for (int index = 0; index < count(); ++index) {
        if (!tabAt(index).mayDiscardResults(Discarding::Run)) {
            setCurrentIndex(index);
            return false;
        }
    }
    return true;
}

QList<TabState> TabWidget::states() const
{
    QList<TabState> all;
    for (int index = 0; index < count(); ++index)
        all.append(tabAt(index).state());
    return all;
}

void TabWidget::restore(const QList<TabState> &states, int current, const RunFolder &folder)
{
    m_folder = folder;
    QList<TabState> all = states;
    const QStringList entries = folder.entries();
    for (const QString &entry : entries) {
        if (std::ranges::none_of(states, [&](const TabState &tab) { return tab.runFile == entry; })) {
            TabState &found = all.emplaceBack();
            found.runFile = entry;
            found.runOfText = TabState::textIsInFile;
        }
    }
    currentTab().restore(all.value(0, forNewTab({})));
    for (qsizetype i = 1; i < all.size(); ++i)
        addBatchTab(all.at(i));
    setCurrentIndex(current);
}

void TabWidget::addBatchTab(const TabState &state)
{
    auto *added = new BatchTab(m_workspace, m_folder);
    added->restore(state);
    connect(added, &BatchTab::stateChanged, this, &TabWidget::stateChanged);
    connect(added, &BatchTab::statusChanged, this, [this, added] { showStatus(*added); });
    connect(&added->list(), &ListPanel::filesDropped, this, &TabWidget::offerFiles);
    connect(&added->startPanel(), &StartPanel::openRequested, this, &TabWidget::askForFiles);
    connect(&added->startPanel(), &StartPanel::fileChosen, this,
            [this](const QString &path) { openFiles({path}); });
    connect(&added->startPanel(), &StartPanel::guideRequested, this,
            [this](const QString &page) { showManual(*window(), page); });
    setCurrentIndex(addTab(added, {}));
    // Some styles draw their own close button in red.
    QToolButton *close = flatButton(QStringLiteral("×"), tr("Close the tab"), tr("Close the tab (Ctrl+W)"));
    close->setFocusPolicy(Qt::NoFocus);
    close->setFixedSize(fontMetrics().height() + 4, fontMetrics().height() + 4);
    connect(close, &QToolButton::clicked, this, [this, added] { closeTab(indexOf(added)); });
    tabBar()->setTabButton(currentIndex(), QTabBar::RightSide, close);
    showStatus(*added);
    added->takeFocus();
}

void TabWidget::showStatus(BatchTab &tab)
{
    const int index = indexOf(&tab);
    updateTitles();
    if (tab.currentRun().isRunning() == tabIcon(index).isNull())
        setTabIcon(index, tab.currentRun().isRunning() ? phaseIcon(Phase::Running, palette()) : QIcon());
    Q_EMIT statusChanged();
}

void TabWidget::updateTitles()
{
    QStringList titles;
    for (int index = 0; index < count(); ++index)
        titles.append(tabAt(index).title());
    QStringList taken;
    for (int index = 0; index < count(); ++index) {
        QString name = withoutMnemonics(titles.count(titles.at(index)) > 1 ? distinctTitleOf(tabAt(index))
                                                                           : titles.at(index));
        taken.append(name);
        if (const qsizetype number = taken.count(name); number > 1)
            name = tr("%1 (%2)").arg(name, formatCount(number));
        if (name != tabText(index))
            setTabText(index, name);
    }
}

} // namespace batchfetch::ui
