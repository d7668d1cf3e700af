#pragma once

#include "lists/parsed_list.h"
#include "runs/settings/settings.h"
#include "runs/settings/shell_line.h"

namespace batchfetch {

/// The batchfetch-cli command that does what a tab of the window does.
struct ShellCommand {
    struct Request {
        EditableList list;
        ListOrigin origin{};
        Settings settings{};
        /// The run file, if the user has named one.
        QString runFile{};
        /// Whether the last run in that file has this list and these settings.
        bool isAsLastRun = false;
        Shell shell = usualShell();
        QString program = commandProgram();
    };

    /// Blocks while it parses the list. Fails for a long list that is not in a file.
    static Fallible<ShellCommand> of(const Request &request);

    QString text;
    /// The shell variables that replace secrets. The shell refuses to run the command until they are set.
    QStringList variables{};
    /// Whether the command reads no list file or sitemap, and so always fetches the same rows.
    bool holdsList = false;
    /// Whether a password in the list was replaced by ***.
    bool lacksPasswords = false;
};

} // namespace batchfetch
