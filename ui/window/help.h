#pragma once

#include <QString>

class QMainWindow;
class QWidget;

namespace batchfetch::ui {

/// Opens the manual, which is built into the program, or raises its window. `page` is a name such
/// as "sitemap.md".
void showManual(QWidget &parent, const QString &page = {});
/// Opens a dialog that lists the window's keyboard shortcuts.
void showKeys(QMainWindow &window);

} // namespace batchfetch::ui
