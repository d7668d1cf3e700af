#pragma once

#include "tab/batch_page.h"

#include <QTabWidget>

namespace batchfetch::ui {

/// The pages, which run side by side on one pool. There is always at least one.
class BatchTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit BatchTabs(Workspace &workspace, QWidget *parent = nullptr);

    [[nodiscard]] BatchPage &page() const { return pageAt(currentIndex()); }
    /// It starts with the present tab's layout and options, but none of its secrets.
    void newTab();
    void closeTab(int index);
    /// Brings back the last tab that was closed, with its results.
    void reopenTab();
    /// That tab is then closed for good, and its automatic file is deleted.
    void forgetClosedTab();
    /// Lists and run files, each in a tab of its own, so that nothing is overwritten.
    void openFiles(const QStringList &paths);
    /// The same, but asks first whether several lists are to be one.
    void offerFiles(const QStringList &paths);
    void askForFiles();
    [[nodiscard]] RecentFiles &recentFiles() const { return m_workspace.recentFiles; }
    /// Before the window closes.
    bool mayDiscardResults();

    [[nodiscard]] QList<TabState> states() const;
    /// An automatic file that no tab has, as after a crash, gets one of its own.
    void restore(const QList<TabState> &states, int current, const RunFolder &folder);

Q_SIGNALS:
    void stateChanged();
    void statusChanged();

private:
    [[nodiscard]] BatchPage &pageAt(int index) const { return *static_cast<BatchPage *>(widget(index)); }
    /// Opens a tab, unless the current one is unused.
    void makeRoomForFile();
    void addPage(const TabState &state);
    void openRunFile(const QString &path);
    void showStatus(BatchPage &page);
    void nameTabs();

    Workspace &m_workspace;
    RunFolder m_folder;
    std::optional<TabState> m_lastClosed;
};

} // namespace batchfetch::ui
