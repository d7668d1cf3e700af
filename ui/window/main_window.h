#pragma once

#include "tab/workspace.h"

#include <QMainWindow>

namespace batchfetch::ui {

class BatchTabs;
class StateKeeper;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Lists, results, options and layout are remembered in `stateFolder`.
    MainWindow(Workspace &workspace, const QString &stateFolder);

    [[nodiscard]] BatchTabs &tabs() const { return *m_tabs; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void colourPlaceholders();

    BatchTabs *m_tabs;
    StateKeeper *m_keeper;
};

} // namespace batchfetch::ui
