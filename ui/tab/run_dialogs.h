#pragma once

#include <QStringList>

#include <functional>

class QWidget;

namespace batchfetch::ui {

enum class Parting { Keep, Export, Discard };

/// Blocks until it is answered.
Parting askBeforeDiscarding(QWidget *parent, const QString &whatIsLost);
/// `chosen` gets a path that ends in .batchfetch.
void askWhereToSaveRun(QWidget *parent, const QString &title,
                       const std::function<void(const QString &)> &chosen);
void askWhatToCompareWith(QWidget *parent, const std::function<void(const QString &)> &chosen);
void askWhatToOpen(QWidget *parent, const std::function<void(const QStringList &)> &chosen);

/// `answered` gets true for one list, and is not called after Cancel.
void askWhetherToJoin(QWidget *parent, qsizetype files, const std::function<void(bool)> &answered);

} // namespace batchfetch::ui
