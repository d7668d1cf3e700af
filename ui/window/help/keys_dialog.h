#pragma once

class QMainWindow;

namespace batchfetch::ui {

/// Lists the keys of the window's menus, and the few that are in none.
void showKeys(QMainWindow &window);

} // namespace batchfetch::ui
