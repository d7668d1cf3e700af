#include "tab/command_copy.h"

#include "common/background.h"
#include "common/message_bar.h"

#include <QClipboard>
#include <QGuiApplication>

namespace batchfetch::ui {

void copyAsCommand(const ShellCommand::Request &request, MessageBar &news)
{
    runInBackground(
        &news, [request] { return ShellCommand::of(request); },
        [&news](const Fallible<ShellCommand> &command) {
            if (!command)
                return news.say(MessageBar::Tone::Error, command.problem().message);
            QGuiApplication::clipboard()->setText(command->text);
            QString notice;
            if (!command->variables.isEmpty())
                notice = Text::tr("It has no secrets, so set %1 first.").arg(command->variables.join(u", "));
            if (command->holdsList)
                appendSentence(
                    notice,
                    Text::tr(
                        "It fetches the list as it is now. For one that follows a file, open that file."));
            if (command->lacksPasswords)
                appendSentence(notice, Text::tr("The passwords in its URLs are written as ***."));
            const QString start = excerpt(command->text.section(u'\n', 0, 0), 300);
            news.say(notice.isEmpty() ? MessageBar::Tone::Success : MessageBar::Tone::Hint,
                     QString(Text::tr("Copied: %1").arg(start) + u'\n' + notice).trimmed());
        });
}

} // namespace batchfetch::ui
