#include "window/main_window.h"

#include "common/widgets.h"
#include "input/paste_box.h"
#include "window/saved_state.h"
#include "window/tab_widget.h"

#include <QApplication>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>

namespace batchfetch::ui {

MainWindow::MainWindow(Workspace &workspace, const QString &stateFolder)
    : m_tabs(new TabWidget(workspace)),
      m_stateStore(new StateStore(
          stateFolder,
          [this, &workspace] {
              return SavedState{saveGeometry(), m_tabs->currentIndex(), m_tabs->states(),
                                m_tabs->recentFiles().paths(), workspace.exportFileType};
          },
          this))
{
    setWindowTitle(tr("BatchFetch"));
    setWindowIcon(QIcon(QStringLiteral(":/icons/256/batchfetch.png")));
    setAcceptDrops(true);
    colourPlaceholders();
    setCentralWidget(m_tabs);
    buildMenus();
    QCoreApplication::instance()->installEventFilter(this);

    connect(m_stateStore, &StateStore::failed, this, [this](const QString &message) {
        m_tabs->currentTab().noticeBar().showMessage(MessageBar::Tone::Hint, message);
    });
    const SavedState saved = m_stateStore->load();
    // The window frame needs space too.
    if (!restoreGeometry(saved.geometry))
        resize(QSize(1280, 780).boundedTo(screen()->availableSize() - QSize(8, 40)));
    workspace.recentFiles.setPaths(saved.recentFiles);
    workspace.exportFileType = saved.exportFileType;
    m_tabs->restore(saved.tabs, saved.currentTab, RunFolder(m_stateStore->runFolder()));
    m_tabs->currentTab().takeFocus();
    connect(m_tabs, &TabWidget::stateChanged, m_stateStore, &StateStore::saveSoon);
}

bool MainWindow::eventFilter(QObject *watched, QEvent *event)
{
    // On X11, a line edit would take Ctrl+E for "end of line", and so block the shortcut for Export.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent *>(event)->keyCombination() == (Qt::CTRL | Qt::Key_E))
        return true;
    if (event->type() == QEvent::ApplicationPaletteChange && watched == QCoreApplication::instance())
        colourPlaceholders();
    // This is how macOS passes a file that was opened in the Finder.
    if (event->type() == QEvent::FileOpen)
        m_tabs->openFiles({static_cast<QFileOpenEvent *>(event)->file()});
    return QMainWindow::eventFilter(watched, event);
}

/// Many dark palettes leave placeholder text in Qt's default black.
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
    m_stateStore->saveNow();
    m_tabs->forgetClosedTab();
}

void MainWindow::resizeEvent(QResizeEvent *event)
{
    QMainWindow::resizeEvent(event);
    m_stateStore->saveSoon();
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
