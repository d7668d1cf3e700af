#pragma once

#include <QMessageBox>

#include <functional>

namespace batchfetch::ui {

/// Blocks until the user answers. Returns Save for Export, Discard, or Cancel for Keep.
QMessageBox::StandardButton askBeforeDiscarding(QWidget *parent, const QString &whatIsLost);
/// Calls `chosen` with a path that ends in .batchfetch.
void askWhereToSaveRun(QWidget *parent, const QString &title,
                       const std::function<void(const QString &)> &chosen);
void askWhatToCompareWith(QWidget *parent, const std::function<void(const QString &)> &chosen);

} // namespace batchfetch::ui
