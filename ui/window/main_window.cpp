#include "window/main_window.h"

#include "common/look.h"
#include "common/message_bar.h"
#include "input/paste_box.h"
#include "window/batch_tabs.h"
#include "window/menus.h"
#include "window/state_keeper.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>

// Resources in a static library have to be asked for, and from outside any namespace.
static void initResources()
{
    Q_INIT_RESOURCE(resources);
}

namespace batchfetch::ui {

MainWindow::MainWindow(Workspace &workspace, const QString &stateFolder)
    : m_tabs(new BatchTabs(workspace)),
      m_keeper(new StateKeeper(
          stateFolder,
          [this] {
              return SavedState{saveGeometry(), m_tabs->currentIndex(), m_tabs->states(),
                                m_tabs->recentFiles().paths()};
          },
          this))
{
    initResources();
    setWindowTitle(tr("BatchFetch"));
    setWindowIcon(QIcon(QStringLiteral(":/icons/256/batchfetch.png")));
    setAcceptDrops(true);
    colourPlaceholders();
    setCentralWidget(m_tabs);
    buildMenus(*this, *m_tabs);
    QCoreApplication::instance()->installEventFilter(this);

    connect(m_keeper, &StateKeeper::trouble, this,
            [this](const QString &message) { m_tabs->page().news().say(MessageBar::Tone::Hint, message); });
    const SavedState saved = m_keeper->load();
    // The frame needs room too.
    if (!restoreGeometry(saved.geometry))
        resize(QSize(1280, 780).boundedTo(screen()->availableSize() - QSize(8, 40)));
    workspace.recentFiles.setPaths(saved.recentFiles);
    m_tabs->restore(saved.tabs, saved.currentTab, RunFolder(m_keeper->runFolder()));
    m_tabs->page().takeFocus();
    connect(m_tabs, &BatchTabs::stateChanged, m_keeper, &StateKeeper::saveSoon);
}

/// On X11 a line edit would claim Ctrl+E for "end of line", and keep it from Export.
bool MainWindow::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent *>(event)->keyCombination() == (Qt::CTRL | Qt::Key_E))
        return true;
    if (event->type() == QEvent::ApplicationPaletteChange && watched == QCoreApplication::instance())
        colourPlaceholders();
    return QMainWindow::eventFilter(watched, event);
}

/// Many dark palettes leave them the black that Qt starts with.
void MainWindow::colourPlaceholders()
{
    QPalette readable;
    readable.setColor(QPalette::PlaceholderText, mutedText(QApplication::palette()));
    setPalette(readable);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_tabs->mayDiscardResults());
    if (!event->isAccepted())
        return;
    m_keeper->saveNow();
    m_tabs->forgetClosedTab();
}

void MainWindow::resizeEvent(QResizeEvent *event)
{
    QMainWindow::resizeEvent(event);
    m_keeper->saveSoon();
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!localFiles(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent *event)
{
    m_tabs->offerFiles(localFiles(*event->mimeData()));
}

} // namespace batchfetch::ui
