#pragma once

#include "window/batch_page.h"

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
    /// Brings back the list and options of the last tab closed, but not its results.
    void reopenTab();
    /// Each in a tab of its own, so that no list is overwritten.
    void openFiles(const QStringList &paths);
    bool mayDiscardResults();

    [[nodiscard]] QList<TabState> states() const;
    void restore(const QList<TabState> &states, int current);

Q_SIGNALS:
    void stateChanged();
    void statusChanged();

private:
    [[nodiscard]] BatchPage &pageAt(int index) const { return *static_cast<BatchPage *>(widget(index)); }
    void addPage(const TabState &state);
    void showStatus(BatchPage &page);

    Workspace &m_workspace;
    std::optional<TabState> m_lastClosed;
};

} // namespace batchfetch::ui
