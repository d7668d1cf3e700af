#include "fetch/body_file.h"
#include "fetch_command.h"
#include "input.h"
#include "job/process.h"
#include "job/rows.h"
#include "support/platform.h"
#include "support/text.h"

#include <QCoreApplication>

namespace batchfetch::cli {
namespace {

Fallible<ExitCode> dryRun(const UrlList &list, const ListShape &shape, Output &output, StatusLine &status)
{
    constexpr qsizetype rowsPerWrite = 1000;
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        output.add(dryRunRow(list, index));
        if (index % rowsPerWrite == 0 || index + 1 == list.rows.size()) {
            if (auto problem = output.flush())
                return *problem;
        }
    }
    status.notice(Text::tr("%1. Nothing was sent.").arg(shape.describe()));
    return shape.invalid > 0 ? SomeBroken : AllPassed;
}

/// Everything that can be refused comes before the output is opened, which empties it.
Fallible<ExitCode> run(const CommandLine &command)
{
    auto options = toFetchOptions(command.settings, Naming::Flags);
    if (!options)
        return options.problem();
    if (isInput(command, command.output))
        return Problem{Text::tr("The output, %1, is also an input; choose another name.")
                           .arg(printable(command.output))};
    const auto list = readInputs(command);
    if (!list)
        return list.problem();
    const ListShape shape = ListShape::of(list->urls());
    if (auto problem = fitToList(*options, command.settings, shape, Naming::Flags))
        return *problem;
    const auto format = chooseRowFormat(command, *list);
    if (!format)
        return format.problem();
    if (!command.dryRun && !options->bodyDirectory.isEmpty()) {
        if (auto problem = prepareBodyDirectory(options->bodyDirectory))
            return *problem;
    }
    Output output(*format);
    if (auto problem = output.open(command.output))
        return *problem;

    StatusLine status(command.quiet);
    for (const QString &notice : list->notices)
        status.notice(notice);
    if (command.dryRun)
        return dryRun(*list, shape, output, status);
    FetchCommand(*list, shape, *options, output, status).run();
}

} // namespace
} // namespace batchfetch::cli

int main(int argc, char *argv[])
{
    using namespace batchfetch;
    platform::prepareStreams();
    prepareProcessForFetching();
    const QCoreApplication application(argc, argv);

    const auto command = cli::parseCommandLine(QCoreApplication::arguments());
    if (command && !command->reply.isEmpty()) {
        std::fputs(qUtf8Printable(command->reply), stdout);
        return cli::AllPassed;
    }
    const auto code = command ? cli::run(*command) : command.problem();
    if (code)
        return *code;
    cli::StatusLine(false).error(code.problem().message);
    return cli::BadUsage;
}
