#pragma once

class QWidget;

namespace batchfetch::ui {

/// Opens the manual, which is built into the program, or raises its window.
void showManual(QWidget &parent);

} // namespace batchfetch::ui
