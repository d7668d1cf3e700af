#pragma once

class QMainWindow;
class QWidget;

namespace batchfetch::ui {

/// Opens the manual, which is built into the program, or raises its window.
void showManual(QWidget &parent);
/// Opens a dialog that lists the window's keyboard shortcuts.
void showKeys(QMainWindow &window);

} // namespace batchfetch::ui
