#include "window/batch_tabs.h"

#include "common/look.h"
#include "input/list_panel.h"
#include "input/options/option_group.h"
#include "input/options/options_form.h"
#include "input/start_panel.h"
#include "tab/run_dialogs.h"

#include <QDir>
#include <QTabBar>
#include <QToolButton>
#include <QUrl>

#include <array>

namespace batchfetch::ui {
namespace {

/// Those that decide whom a request reaches, or whom it trusts to be that.
constexpr std::array routingSettings{"proxy", "resolve", "connect-to", "insecure", "allow-private"};

TabState forNewTab(TabState state)
{
    state.text.clear();
    state.choices = {};
    state.origin = {};
    state.runFile.clear();
    state.runOfText = TabState::textIsEdited;
    state.settings = withoutSecrets(state.settings);
    // They are about one list.
    for (const Setting &setting : allSettings()) {
        if (setting.group == Setting::Group::Checks)
            state.settings.remove(setting.name);
    }
    state.settings.insert(defaultSettings());
    return state;
}

/// What tells a tab from another of the same title: the folder of its file, or the path of its first URL.
QString longerTitleOf(const BatchPage &page)
{
    const QString file = page.runs().isNamed() ? page.runs().entry() : page.list().origin().paths.value(0);
    if (!file.isEmpty())
        return QFileInfo(file).dir().dirName() + u'/' + page.title();
    const ParsedList &reading = page.list().reading();
    const QString path = QUrl::fromUserInput(reading.list->rows.value(0).url.left(500)).path();
    return page.title() == reading.firstHost && path.size() > 1 ? QString(page.title() + path) : page.title();
}

} // namespace

BatchTabs::BatchTabs(Workspace &workspace, QWidget *parent) : QTabWidget(parent), m_workspace(workspace)
{
    setAccessibleName(tr("Lists"));
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    auto *add = new QToolButton;
    add->setText(tr("+ New tab"));
    add->setAccessibleName(tr("New tab"));
    add->setToolTip(tr("Open a new tab (Ctrl+T)"));
    add->setAutoRaise(true);
    setCornerWidget(add);
    addPage(forNewTab({}));

    connect(add, &QToolButton::clicked, this, &BatchTabs::newTab);
    connect(this, &QTabWidget::tabCloseRequested, this, &BatchTabs::closeTab);
    connect(this, &QTabWidget::currentChanged, this, &BatchTabs::stateChanged);
    connect(this, &QTabWidget::currentChanged, this, &BatchTabs::statusChanged);
    connect(&workspace.recentFiles, &RecentFiles::changed, this, &BatchTabs::stateChanged);
    connect(tabBar(), &QTabBar::tabMoved, this, &BatchTabs::stateChanged);
}

void BatchTabs::newTab()
{
    const TabState state = forNewTab(page().state());
    addPage(state);
    const auto isInherited = [&](const char *name) { return state.settings.contains(QLatin1String(name)); };
    page()
        .options()
        .group(Setting::Group::Access)
        .setOpen(std::any_of(routingSettings.begin(), routingSettings.end(), isInherited));
}

void BatchTabs::makeRoomForFile()
{
    if (page().isUnused())
        return;
    TabState state = forNewTab(page().state());
    for (const char *name : routingSettings)
        state.settings.remove(QLatin1String(name));
    addPage(state);
}

void BatchTabs::closeTab(int index)
{
    BatchPage &closing = pageAt(index);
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
    nameTabs();
    Q_EMIT stateChanged();
}

void BatchTabs::reopenTab()
{
    if (const auto state = std::exchange(m_lastClosed, std::nullopt))
        addPage(*state);
}

void BatchTabs::forgetClosedTab()
{
    if (const auto state = std::exchange(m_lastClosed, std::nullopt))
        m_folder.discard(state->runFile);
}

void BatchTabs::openFiles(const QStringList &paths)
{
    for (const QString &path : paths) {
        recentFiles().note(path);
        if (RunFile::isMeant(path)) {
            openRunFile(QFileInfo(path).absoluteFilePath());
            continue;
        }
        makeRoomForFile();
        page().list().openFiles({path});
    }
}

void BatchTabs::offerFiles(const QStringList &paths)
{
    if (paths.size() < 2 || std::any_of(paths.begin(), paths.end(), RunFile::isMeant))
        return openFiles(paths);
    askWhetherToJoin(this, paths.size(), [this, paths](bool joins) {
        if (!joins)
            return openFiles(paths);
        makeRoomForFile();
        page().list().openFiles(paths);
    });
}

void BatchTabs::askForFiles()
{
    askWhatToOpen(this, [this](const QStringList &paths) { offerFiles(paths); });
}

void BatchTabs::openRunFile(const QString &path)
{
    for (int index = 0; index < count(); ++index) {
        if (const auto file = pageAt(index).runs().lastRun().rows().file();
            file && QFileInfo(file->path()) == QFileInfo(path)) {
            pageAt(index).lookForNewRuns();
            return setCurrentIndex(index);
        }
    }
    makeRoomForFile();
    page().openRunFile(path);
}

bool BatchTabs::mayDiscardResults()
{
    for (int index = 0; index < count(); ++index) {
        if (!pageAt(index).mayDiscardResults(Discarding::Run)) {
            setCurrentIndex(index);
            return false;
        }
    }
    return true;
}

QList<TabState> BatchTabs::states() const
{
    QList<TabState> all;
    for (int index = 0; index < count(); ++index)
        all.append(pageAt(index).state());
    return all;
}

void BatchTabs::restore(const QList<TabState> &states, int current, const RunFolder &folder)
{
    m_folder = folder;
    QList<TabState> all = states;
    const QStringList entries = folder.entries();
    for (const QString &entry : entries) {
        if (std::none_of(states.begin(), states.end(),
                         [&](const TabState &tab) { return tab.runFile == entry; })) {
            TabState &found = all.emplaceBack();
            found.runFile = entry;
            found.runOfText = TabState::textIsInFile;
        }
    }
    page().restore(all.value(0, forNewTab({})));
    for (qsizetype i = 1; i < all.size(); ++i)
        addPage(all.at(i));
    setCurrentIndex(current);
}

void BatchTabs::addPage(const TabState &state)
{
    auto *added = new BatchPage(m_workspace, m_folder);
    added->restore(state);
    connect(added, &BatchPage::stateChanged, this, &BatchTabs::stateChanged);
    connect(added, &BatchPage::statusChanged, this, [this, added] { showStatus(*added); });
    connect(&added->list(), &ListPanel::filesDropped, this, &BatchTabs::offerFiles);
    connect(&added->startPanel(), &StartPanel::openRequested, this, &BatchTabs::askForFiles);
    connect(&added->startPanel(), &StartPanel::fileChosen, this,
            [this](const QString &path) { openFiles({path}); });
    setCurrentIndex(addTab(added, {}));
    showStatus(*added);
    added->takeFocus();
}

void BatchTabs::showStatus(BatchPage &page)
{
    const int index = indexOf(&page);
    nameTabs();
    if (page.currentRun().isRunning() == tabIcon(index).isNull())
        setTabIcon(index, page.currentRun().isRunning() ? phaseIcon(Phase::Running, palette()) : QIcon());
    Q_EMIT statusChanged();
}

void BatchTabs::nameTabs()
{
    QStringList titles;
    for (int index = 0; index < count(); ++index)
        titles.append(pageAt(index).title());
    QStringList taken;
    for (int index = 0; index < count(); ++index) {
        QString name = withoutMnemonics(titles.count(titles.at(index)) > 1 ? longerTitleOf(pageAt(index))
                                                                           : titles.at(index));
        taken.append(name);
        if (const qsizetype number = taken.count(name); number > 1)
            name = tr("%1 (%2)").arg(name, formatCount(number));
        if (name != tabText(index))
            setTabText(index, name);
    }
}

} // namespace batchfetch::ui
