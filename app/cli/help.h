#pragma once

#include <QCommandLineOption>

namespace batchfetch::cli {

struct FlagGroup {
    QString title;
    QList<QCommandLineOption> flags;
};

/// Returns every flag of the command. The parser, --help, the man page and the completion are made from it.
const QList<FlagGroup> &allFlags();

/// Returns the names of a flag as they are documented, such as "-o, --output".
QString spellingOf(const QCommandLineOption &flag);

/// Returns the text of --help. Its first 24 lines must be enough to get started.
QString helpText();

} // namespace batchfetch::cli
