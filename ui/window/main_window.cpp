#include "window/main_window.h"

#include "common/message_bar.h"
#include "input/paste_box.h"
#include "window/batch_tabs.h"
#include "window/menus.h"
#include "window/state_keeper.h"

#include <QCloseEvent>
#include <QCoreApplication>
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
              return SavedState{saveGeometry(), m_tabs->currentIndex(), m_tabs->states()};
          },
          this))
{
    initResources();
    setWindowTitle(tr("BatchFetch"));
    setWindowIcon(QIcon(QStringLiteral(":/icons/256/batchfetch.png")));
    setAcceptDrops(true);
    setCentralWidget(m_tabs);
    buildMenus(*this, *m_tabs);
    QCoreApplication::instance()->installEventFilter(this);

    connect(m_keeper, &StateKeeper::trouble, this,
            [this](const QString &message) { m_tabs->page().news().say(MessageBar::Tone::Hint, message); });
    const SavedState saved = m_keeper->load();
    if (!restoreGeometry(saved.geometry))
        resize(QSize(1240, 780).boundedTo(screen()->availableSize()));
    m_tabs->restore(saved.tabs, saved.currentTab, RunFolder(m_keeper->runFolder()));
    m_tabs->page().setFocus();
    connect(m_tabs, &BatchTabs::stateChanged, m_keeper, &StateKeeper::saveSoon);
}

/// On X11 a line edit would claim Ctrl+E for "end of line", and keep it from Export.
bool MainWindow::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent *>(event)->keyCombination() == (Qt::CTRL | Qt::Key_E))
        return true;
    return QMainWindow::eventFilter(watched, event);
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
