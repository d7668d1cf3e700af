#pragma once

#include "tab/batch_tab.h"

#include <QTabWidget>

namespace batchfetch::ui {

/// The main window's tabs, which fetch concurrently from one pool. There is always at least one.
class TabWidget : public QTabWidget {
    Q_OBJECT

public:
    explicit TabWidget(Workspace &workspace, QWidget *parent = nullptr);

    [[nodiscard]] BatchTab &currentTab() const { return tabAt(currentIndex()); }
    /// The new tab inherits the current tab's layout and options, but none of its secrets.
    void newTab();
    void closeTab(int index);
    /// Reopens the last closed tab, with its results.
    void reopenTab();
    /// Deletes the last closed tab's automatic file. The tab can then no longer be reopened.
    void forgetClosedTab();
    /// Opens each list or run file in its own tab, so that nothing is overwritten.
    void openFiles(const QStringList &paths);
    /// Like openFiles(), but first asks whether to merge several lists into one.
    void offerFiles(const QStringList &paths);
    void askForFiles();
    void askForFolder();
    /// Replaces the current tab's list, and keeps its runs and decisions.
    void askForListOfTab();
    [[nodiscard]] RecentFiles &recentFiles() const { return m_workspace.recentFiles; }
    /// Asks about each tab whose results would be lost if the window closed.
    bool mayDiscardResults();

    [[nodiscard]] QList<TabState> states() const;
    /// An automatic file that belongs to no tab, as after a crash, is opened in a new one.
    void restore(const QList<TabState> &states, int current, const RunFolder &folder);

Q_SIGNALS:
    void stateChanged();
    void statusChanged();

private:
    [[nodiscard]] BatchTab &tabAt(int index) const { return *static_cast<BatchTab *>(widget(index)); }
    void ensureUnusedTab();
    void addBatchTab(const TabState &state);
    void openRunFile(const QString &path);
    void showStatus(BatchTab &tab);
    void updateTitles();

    Workspace &m_workspace;
    RunFolder m_folder;
    std::optional<TabState> m_lastClosed;
};

} // namespace batchfetch::ui
