#pragma once

#include "lists/parsed_list.h"
#include "runs/settings/settings.h"

namespace batchfetch {

/// For a POSIX shell.
QString quotedForShell(QString argument);

/// The batchfetch-cli command that does what a tab of the window does.
struct ShellCommand {
    struct Request {
        EditableList list;
        ListOrigin origin{};
        Settings settings{};
        /// Where the runs are saved, if the user has named a file.
        QString runFile{};
        /// The last run in that file is of this list, and with these settings.
        bool isAsLastRun = false;
    };

    /// It reads the list, which blocks. A long one that is in no file is refused.
    static Fallible<ShellCommand> of(const Request &request);

    QString text;
    /// The variables that stand in it for secrets. The shell refuses to run it until they are set.
    QStringList variables{};
    /// It reads no file or sitemap, so it will always fetch the same rows.
    bool holdsList = false;
    /// A password in the list is written as ***.
    bool lacksPasswords = false;
};

} // namespace batchfetch
