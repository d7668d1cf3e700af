#include "fetch_command.h"
#include "input.h"
#include "streams.h"

#include <run/process.h>

#include <QCoreApplication>

namespace batchfetch::cli {
namespace {

Fallible<ExitCode> dryRun(const Run &run, Output &output, StatusLine &status)
{
    const RunRows &rows = run.rows();
    qsizetype index = 0;
    const auto next = [&] { return index < rows.count() ? std::optional(rows.at(index++)) : std::nullopt; };
    if (auto problem = output.write(next))
        return *problem;
    if (auto problem = output.finish())
        return *problem;
    status.notice(run.status());
    return rows.list().shape.invalid > 0 ? SomeBroken : AllPassed;
}

/// Everything that can be refused comes before the output is opened, which empties it.
Fallible<ExitCode> carryOut(const CommandLine &command)
{
    const auto settings = RunSettings::from(command.settings, Naming::Flags);
    if (!settings)
        return settings.problem();
    if (isInput(command, command.output))
        return Problem{Text::tr("The output, %1, is also an input; choose another name.")
                           .arg(printable(command.output))};
    auto read = readInputs(command);
    if (!read)
        return read.problem();
    const auto list = std::make_shared<const RunList>(std::move(*read));
    if (const auto options = settings->optionsFor(list->shape); !options)
        return options.problem();
    Output output;
    if (auto problem = output.prepare(*list, command.report))
        return *problem;

    const bool isDryRun = command.report.kind == ReportKind::DryRun;
    const FetchPool pool(settings->options.concurrency);
    auto run = std::make_unique<Run>(list, pool);
    if (auto problem = isDryRun ? std::nullopt : settings->prepareBodyFolder())
        return *problem;
    if (auto problem = output.open(command.output))
        return *problem;

    StatusLine status(command.quiet);
    for (const QString &notice : list->notices)
        status.notice(notice);
    if (isDryRun)
        return dryRun(*run, output, status);
    FetchCommand(std::move(run), output, status).execute(*settings);
}

} // namespace
} // namespace batchfetch::cli

int main(int argc, char *argv[])
{
    using namespace batchfetch;
    cli::prepareStreams();
    prepareProcessForFetching();
    const QCoreApplication application(argc, argv);

    const auto command = cli::parseCommandLine(QCoreApplication::arguments());
    if (command && !command->reply.isEmpty()) {
        cli::writeFully(fileno(stdout), command->reply.toUtf8());
        return cli::AllPassed;
    }
    const auto code = command ? cli::carryOut(*command) : command.problem();
    if (code)
        return *code;
    cli::StatusLine(false).error(code.problem().message);
    return cli::BadUsage;
}
