#pragma once

class QMainWindow;

namespace batchfetch::ui {

class BatchTabs;

/// Fills the menu bar. Every entry acts on the tab that is current when it is chosen.
void buildMenus(QMainWindow &window, BatchTabs &tabs);

} // namespace batchfetch::ui
