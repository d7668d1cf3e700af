#include "fetch_command.h"

#include "lists/formats/table/table.h"
#include "lists/list_reader.h"
#include "lists/parsed_list.h"
#include "runs/compare/comparing.h"
#include "runs/store/run_file.h"
#include "system/conventions.h"
#include "system/files.h"
#include "system/streams.h"

#include <QFileInfo>

namespace batchfetch::cli {
namespace {

/// The result is null without --compare.
Fallible<std::shared_ptr<const Baseline>> givenBaseline(const RunFlags &flags, const UrlList &list,
                                                        const Settings &settings)
{
    return flags.compareWith.isEmpty() ? std::shared_ptr<const Baseline>()
                                       : shared(compareWith(flags.compareWith, list, valueNamesIn(settings)));
}

Fallible<Job> jobOf(const CommandLine &command, RunRequest request)
{
    const RunList &list = *request.list;
    if (auto problem = request.file && !command.dryRun ? request.file->reserve() : std::nullopt)
        return *problem;
    if (const auto options = request.settings->optionsFor(list.counts, list); !options)
        return options.problem();
    const auto baseline = givenBaseline(command.runs, list, request.settings->typed);
    if (!baseline)
        return baseline.problem();
    request.baseline = *baseline;
    request.keptRuns = command.runs.keptRuns;
    request.isDeliveredLater = true;

    QStringList notices = noticesOf(list);
    if (const QString warning = request.settings->noticeOfSecrets(list); !warning.isEmpty())
        notices.append(warning);
    if (!command.sources.baseUrl.isEmpty() && !list.hasPaths()) {
        notices.append(
            Text::tr("No row is a path, so --base-url was not used. To send absolute URLs to another "
                     "server, use --staging or --connect-to."));
    }
    if (const auto map = list.expectUrlColumn < 0 ? findMapColumns(list) : std::nullopt) {
        notices.append(Text::tr("This looks like a redirect map. To check where each URL ends, give "
                                "--expect-url-column “%1”.")
                           .arg(excerpt(map->to, 40)));
    }
    if (command.dryRun && list.linkRules.findsLinks())
        notices.append(Text::tr("A dry run fetches no pages, so it does not show the links on them."));
    if (request.settings->checks.watches && !request.file && !request.baseline)
        notices.append(Text::tr(
            "--watch has nothing to compare with. Add --save, and run the same command again later."));
    return Job{
        .rows = RunRows(request.list, request.settings->typed), .request = request, .notices = notices};
}

/// A single file is read again and changed in its own format. Any other input is written as plain text.
Fallible<ListUpdater> updaterFor(const CommandLine &command, const RunList &list)
{
    if (list.expectUrlColumn >= 0)
        return Problem{
            Text::tr("--update-list cannot be used with a redirect map, whose rows are meant to redirect.")};
    const ListSources &sources = command.sources;
    if (sources.names.size() != 1 || !sources.sitemaps.isEmpty() ||
        !QFileInfo(sources.names.first()).isFile() || !isEditableFile(sources.names.first()))
        return ListUpdater(toEditableList(list), {}, command.annotates);

    // The command also takes a column by its number, but an EditableList has only exact names.
    ListOptions choices = listOptionsOf(sources);
    for (QString &name : choices.urlColumns) {
        if (const auto column = findColumn(list.tableColumns, name))
            name = list.tableColumns.value(*column);
    }
    choices.fileName = sources.names.first();
    choices.sheet = sources.sheet;
    return ListUpdater({{}, choices}, {sources.names, sources.encoding}, command.annotates);
}

/// The browser is tried before a sitemap is requested, and before the output is opened.
std::optional<Problem> checkBrowserFlags(const CommandLine &command, const RunSettings &settings)
{
    if (!settings.checks.screenshotFolder.isEmpty() && !settings.checks.usesBrowser())
        return Problem{Text::tr("--screenshots needs --browser or --render.")};
    return command.dryRun ? std::nullopt : settings.checkBrowser();
}

Fallible<Job> listJob(const CommandLine &command)
{
    const auto settings = readSettings(command.settings);
    if (auto problem = settings ? checkBrowserFlags(command, **settings) : settings.problem())
        return *problem;
    if (command.sources.names.contains(u"-") && isTerminal(stdin))
        StatusLine(false).notice(
            Text::tr("Paste URLs, then press %1. For help, use --help.").arg(endOfInputKeys()));
    StatusLine status(command.quiet);
    ListSources sources = command.sources;
    sources.showProgress = std::bind_front(&StatusLine::showProgress, &status);
    const auto list = readLists(sources, *settings);
    status.clear();
    if (!list)
        return list.problem();
    const QString &path = command.runs.file;
    auto job = jobOf(
        command, {.list = *list, .settings = *settings, .file = path.isEmpty() ? nullptr : runFileAt(path)});
    if (!job || command.updatedList.isEmpty())
        return job;
    auto updater = updaterFor(command, **list);
    if (!updater)
        return updater.problem();
    job->updater = std::move(*updater);
    return job;
}

QString settingsNotice(const RunInfo &run, const CommandLine &command)
{
    Settings inherited = overlay(run.settings.values, command.settings);
    inherited.removeIf(
        [&](const Settings::iterator &setting) { return command.settings.contains(setting.key()); });
    QStringList parts{describe(inherited, Naming::Flags)};
    const auto add = [&](const char *flag, const QString &given, const QString &stored) {
        if (given.isEmpty() && !stored.isEmpty())
            parts.append(QLatin1String(flag) + u' ' + excerpt(stored));
    };
    const ListSources &given = command.sources;
    const ListLayout &layout = run.layout;
    add("--base-url", given.baseUrl, layout.baseUrl);
    add("--expect-url-column", given.expectUrlColumn, layout.columnNames.value(layout.expectUrlColumn));
    add("--expect-status-column", given.expectStatusColumn,
        layout.columnNames.value(layout.expectStatusColumn));
    add("--expect-sha256-column", given.expectSha256Column,
        layout.columnNames.value(layout.expectSha256Column));
    for (const QString &name : layout.expectTextNames())
        add("--expect-text-column", given.expectTextColumns.value(0), name);
    parts.removeAll(QString());
    const QString named = parts.join(u", ");
    return named.isEmpty() ? Text::tr("Using the list of run %1.").arg(run.number)
                           : Text::tr("Using the list of run %1, and its settings: %2.")
                                 .arg(QString::number(run.number), named);
}

/// Makes the job for --again and --resume.
Fallible<Job> lastRunJob(const CommandLine &command)
{
    const auto file = runFileAt(command.runs.file);
    const auto run = file->checkedInfo();
    if (!run)
        return run.problem();
    const auto typed = run->settings.under(command.settings, Naming::Flags);
    const auto settings = typed ? shared(RunSettings::from(*typed, Naming::Flags)) : typed.problem();
    if (auto problem = settings ? checkBrowserFlags(command, **settings) : settings.problem())
        return *problem;
    // With another base URL, the stored results would seem to belong to other URLs.
    if (const QString base = withoutSecrets(listOptionsOf(command.sources)).baseUrl;
        command.runs.action == Action::Resume && !base.isEmpty() && base != run->layout.baseUrl)
        return Problem{
            Text::tr("A run cannot change its --base-url when resumed. For a new run, use --again.")};
    // The finished rows would lack the new values, and lose the columns of their old ones.
    if (const QString extract = QStringLiteral("extract");
        command.runs.action == Action::Resume && typed->value(extract) != run->settings.values.value(extract))
        return Problem{
            Text::tr("A run cannot change its --extract when resumed. For a new run, use --again.")};
    if (command.runs.action == Action::Resume && run->layout.linkRules.findsLinks() &&
        command.runs.compareWith.isEmpty() && !run->comparison.source.isEmpty() &&
        !isComparedWithOwnFile(*run))
        return Problem{Text::tr("This run is compared with %1, which its further links need too. Add "
                                "--compare with that file.")
                           .arg(excerpt(run->comparison.source))};
    auto list = file->list(*run);
    if (auto problem = list ? applyListOptions(*list, listOptionsOf(command.sources)) : list.problem())
        return *problem;
    if (command.runs.action == Action::Again)
        list->removeFoundRows();
    auto job = jobOf(
        command, {.list = std::make_shared<RunList>(std::move(*list)), .settings = *settings, .file = file});
    if (!job)
        return job;
    job->notices.append(settingsNotice(*run, command));
    if (command.runs.action == Action::Again) {
        if (!run->layout.sitemaps.isEmpty())
            job->notices.append(
                Text::tr("Its sitemaps are not read again. For that, use --sitemap with --save."));
        return job;
    }

    const auto rows = file->rows(*run, job->request->baseline);
    if (!rows)
        return rows.problem();
    job->unfinished = rows->indexesWhere([&](Verdict verdict) {
        return verdict == Verdict::Unchecked || command.runs.redo.verdicts.contains(verdict);
    });
    job->notices.append(counted(job->unfinished->size(), Text::tr("%1 row is to be fetched."),
                                Text::tr("%1 rows are to be fetched.")));
    if (!command.dryRun)
        job->rows = *rows;
    return job;
}

Fallible<Job> reportJob(const RunFlags &flags, RunFile &file)
{
    const auto run = file.checkedInfo(flags.number);
    if (!run)
        return run.problem();
    const auto rows = rowsComparedWith(file, *run, flags.compareWith);
    if (!rows)
        return rows.problem();
    return Job{
        .rows = *rows,
        .notices = {
            Text::tr("Run %1, started at %2.").arg(QString::number(run->number), excerpt(run->started))}};
}

/// An empty `output` is standard output.
std::optional<Problem> checkOutput(const CommandLine &command, const QString &output)
{
    const QString &runFile = command.runs.file;
    for (const QString &part : runFile.isEmpty() ? QStringList() : RunFile::partsOf(runFile)) {
        if (isSamePath(output.isEmpty() ? pathOfStream(stdout) : output, part))
            return Problem{Text::tr("The output would overwrite the run file, %1; choose another name.")
                               .arg(printable(runFile))};
    }
    if (output.isEmpty())
        return std::nullopt;
    const QStringList inputs =
        command.sources.names + filesNamedIn(command.settings) + QStringList{command.runs.compareWith};
    const auto isOutput = [&](const QString &name) {
        return isSameFile(output, name == u"-" ? pathOfStream(stdin) : name);
    };
    if (std::any_of(inputs.cbegin(), inputs.cend(), isOutput))
        return Problem{
            Text::tr("The output, %1, is also an input; choose another name.").arg(printable(output))};
    return checkOutputPath(output);
}

/// The list is written only after the run, which may take hours, so its path is tried first.
std::optional<Problem> checkUpdatedList(const CommandLine &command)
{
    const QString &path = command.updatedList;
    if (isSamePath(path, command.output.isEmpty() ? pathOfStream(stdout) : command.output))
        return Problem{
            Text::tr("The results and the updated list cannot both go to %1.").arg(printable(path))};
    if (auto problem = checkOutput(command, path))
        return problem;
    // Opening a pipe twice would end it for its reader.
    const QFileInfo file(path);
    const auto problem =
        !file.exists() || file.isFile() || file.isDir() ? OutputFile(path).open() : std::nullopt;
    if (problem)
        return Problem{Text::tr("Cannot write to %1: %2.").arg(printable(path), problem->message)};
    return std::nullopt;
}

} // namespace

std::optional<Problem> checkFiles(const CommandLine &command)
{
    if (command.runs.action == Action::Resume && isSameFile(command.runs.file, command.runs.compareWith))
        return Problem{
            Text::tr("A run that is resumed cannot be compared with its own file, which has its results.")};
    if (auto problem = command.updatedList.isEmpty() ? std::nullopt : checkUpdatedList(command))
        return problem;
    return checkOutput(command, command.output);
}

Fallible<Job> Job::from(const CommandLine &command)
{
    const Action action = command.runs.action;
    if (action == Action::Report)
        return reportJob(command.runs, *runFileAt(command.runs.file));
    return action == Action::FetchList ? listJob(command) : lastRunJob(command);
}

} // namespace batchfetch::cli
