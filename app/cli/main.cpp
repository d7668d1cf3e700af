#include "checks/browser/profile.h"
#include "fetch_command.h"
#include "runs/store/run_file.h"
#include "system/process.h"
#include "system/streams.h"

#include <QCoreApplication>

namespace batchfetch::cli {
namespace {

Fallible<ExitCode> dryRun(const Job &job, Output &output, StatusLine &status)
{
    const Preview preview = Preview::of(job.request->list, job.request->settings->checks);
    std::optional<Problem> failure;
    const auto unread =
        preview.rows.forEach(job.unfinished ? *job.unfinished : job.rows.allIndexes(), [&](const Row &row) {
            output.add(row);
            if (output.isFull())
                failure = output.flush();
            return !failure;
        });
    if (auto problem = unread ? unread : failure ? failure : output.finish())
        return *problem;
    status.notice(job.request->list->counts.describePreview());
    if (!output.notice().isEmpty())
        status.notice(output.notice());
    if (preview.skipped > 0)
        status.notice(counted(preview.skipped, Text::tr("%1 row would be skipped."),
                              Text::tr("%1 rows would be skipped.")));
    return preview.invalid > 0 || !job.request->list->unreadSitemaps.isEmpty() ? SomeBroken : AllPassed;
}

Fallible<ExitCode> listRuns(const CommandLine &command)
{
    const auto file = RunFile::at(command.runs.file);
    const auto last = file->checkedInfo();
    const auto runs = last ? file->summaries() : last.problem();
    if (!runs)
        return runs.problem();
    Output output(command);
    if (auto problem = output.prepare(ReportLayout::of(*runs)))
        return *problem;
    if (auto problem = output.open())
        return *problem;
    if (auto problem = output.begin())
        return *problem;
    for (qsizetype index = 0; index < runs->size(); ++index)
        output.add({.index = index, .url = {}});
    if (auto problem = output.finish())
        return *problem;
    return AllPassed;
}

/// The inputs are checked before the output is opened, and the run is added to its file last.
Fallible<ExitCode> runCommand(const CommandLine &command)
{
    if (auto problem = checkFiles(command))
        return *problem;
    StatusLine status(command.quiet);
    if (const QString notice = noticeOfMisnamedFile(command.output, *command.report.format);
        !notice.isEmpty())
        status.notice(notice);
    if (command.runs.action == Action::ListRuns)
        return listRuns(command);
    auto job = Job::from(command);
    if (!job)
        return job.problem();
    Output output(command);
    const ReportKind kind = command.dryRun ? ReportKind::DryRun : ReportKind::Results;
    if (auto problem = output.prepare(ReportLayout::of(job->rows, kind)))
        return *problem;
    if (auto problem =
            job->request && !command.dryRun ? job->request->settings->prepareFolders() : std::nullopt)
        return *problem;
    if (auto problem = output.open())
        return *problem;

    for (const QString &notice : std::as_const(job->notices))
        status.notice(notice);
    if (auto problem = job->writesAtEnd() && !command.dryRun ? std::nullopt : output.begin())
        return *problem;
    if (command.dryRun)
        return dryRun(*job, output, status);
    if (job->request) {
        job->request->readsPages = output.shows(ColumnId::PageTitle) || output.shows(ColumnId::PageFact);
        job->request->hashesBodies = output.shows(ColumnId::Sha256);
    }
    FetchCommand(command, output, status).execute(std::move(*job));
}

} // namespace
} // namespace batchfetch::cli

int main(int argc, char *argv[])
{
    using namespace batchfetch;
    prepareStreams();
    prepareProcessForFetching();
    const QCoreApplication application(argc, argv);

    const auto command = cli::parseCommandLine(QCoreApplication::arguments());
    if (command && !command->reply.isEmpty()) {
        writeFully(fileno(stdout), command->reply.toUtf8());
        return cli::AllPassed;
    }
    removeLeftBrowserProfiles();
    const auto code = command ? cli::runCommand(*command) : command.problem();
    if (!code)
        cli::StatusLine(false).error(code.problem().message);
    exitProcess(code ? *code : cli::BadUsage);
}
