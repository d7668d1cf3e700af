#pragma once

#include <QCommandLineOption>

namespace batchfetch::cli {

struct FlagGroup {
    QString title;
    QList<QCommandLineOption> flags;
};

/// Every flag of the command, in the order of --help.
const QList<FlagGroup> &allFlags();

/// Its first 24 lines are enough to start.
QString helpText();

} // namespace batchfetch::cli
