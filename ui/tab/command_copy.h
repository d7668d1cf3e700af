#pragma once

#include "runs/settings/shell_command.h"

namespace batchfetch::ui {

class MessageBar;

/// Puts the command on the clipboard once it has been made in the background, and says in `news` how it went.
void copyAsCommand(const ShellCommand::Request &request, MessageBar &news);

} // namespace batchfetch::ui
