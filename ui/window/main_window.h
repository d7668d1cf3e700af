#pragma once

#include "tab/workspace.h"

#include <QMainWindow>

namespace batchfetch::ui {

class TabWidget;
class StateStore;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Lists, results, options and layout are saved in `stateFolder`.
    MainWindow(Workspace &workspace, const QString &stateFolder);

    [[nodiscard]] TabWidget &tabs() const { return *m_tabs; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    /// Defined in menus.cpp. Each entry acts on the tab that is current when it is chosen.
    void buildMenus();
    void colourPlaceholders();

    TabWidget *m_tabs;
    StateStore *m_stateStore;
};

} // namespace batchfetch::ui
