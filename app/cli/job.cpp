#include "job.h"

#include "input.h"
#include "lists/list_reader.h"
#include "lists/parsed_list.h"
#include "runs/compare/comparing.h"

namespace batchfetch::cli {
namespace {

using SharedBaseline = std::shared_ptr<const Baseline>;

/// Null without --compare.
Fallible<SharedBaseline> givenBaseline(const RunFlags &flags, const UrlList &list)
{
    if (flags.compareWith.isEmpty())
        return SharedBaseline();
    auto baseline = compareWith(flags.compareWith, list);
    if (!baseline)
        return baseline.problem();
    return SharedBaseline(std::make_shared<Baseline>(std::move(*baseline)));
}

/// Null where nothing is to be saved.
Fallible<std::shared_ptr<WriteLock>> claimFor(const CommandLine &command, RunFile &file)
{
    return command.runs.file.isEmpty() || command.dryRun ? std::shared_ptr<WriteLock>() : file.claim();
}

Fallible<Job> jobOf(const CommandLine &command, UrlList read, const RunSettings &settings,
                    std::shared_ptr<WriteLock> claim)
{
    const auto list = std::make_shared<const RunList>(std::move(read));
    if (const auto options = settings.optionsFor(list->shape, *list); !options)
        return options.problem();
    const auto baseline = givenBaseline(command.runs, *list);
    if (!baseline)
        return baseline.problem();
    QStringList notices = list->notices;
    if (const QString warning = settings.noticeOfSecrets(*list); !warning.isEmpty())
        notices.append(warning);
    if (!command.sources.options.baseUrl.isEmpty() && !list->hasPaths()) {
        notices.append(Text::tr("No row is a path, so --base-url was not used. To send whole URLs to another "
                                "server, use --connect-to."));
    }
    return Job{.rows = RunRows(list),
               .request = BatchRequest{.settings = settings,
                                       .list = list,
                                       .claim = std::move(claim),
                                       .baseline = *baseline,
                                       .keptRuns = command.runs.keptRuns,
                                       .isDeliveredLater = true},
               .notices = notices};
}

Settings withoutTurnedOff(Settings settings, const CommandLine &command)
{
    for (const QString &name : command.turnedOff)
        settings.remove(name);
    // Probing inspects too, so a stored --probe would undo --no-inspect.
    if (command.turnedOff.contains(u"inspect") && !command.settings.contains(QStringLiteral("probe")))
        settings.remove(QStringLiteral("probe"));
    return settings;
}

Fallible<Job> listJob(const CommandLine &command, RunFile &file)
{
    Settings typed = defaultSettings();
    typed.insert(command.settings);
    auto settings = RunSettings::from(withoutTurnedOff(typed, command), Naming::Flags);
    if (!settings)
        return settings.problem();
    auto list = readInputs(command, *settings);
    if (!list)
        return list.problem();
    const auto claim = claimFor(command, file);
    return claim ? jobOf(command, std::move(*list), *settings, *claim) : claim.problem();
}

QString settingsNotice(const RunInfo &run, const CommandLine &command)
{
    Settings inherited = withoutTurnedOff(run.settings.values, command);
    inherited.removeIf(
        [&](const Settings::iterator &setting) { return command.settings.contains(setting.key()); });
    QStringList parts{describe(inherited, Naming::Flags)};
    const auto add = [&](const char *flag, const QString &given, const QString &stored) {
        if (given.isEmpty() && !stored.isEmpty())
            parts.append(QLatin1String(flag) + u' ' + excerpt(stored));
    };
    const ListOptions &given = command.sources.options;
    const ListLayout &layout = run.layout;
    add("--base-url", given.baseUrl, layout.baseUrl);
    add("--expect-url-column", given.expectUrlColumn, layout.columnNames.value(layout.expectUrlColumn));
    add("--expect-status-column", given.expectStatusColumn,
        layout.columnNames.value(layout.expectStatusColumn));
    for (const QString &name : layout.expectTextNames())
        add("--expect-text-column", given.expectTextColumns.value(0), name);
    parts.removeAll(QString());
    const QString named = parts.join(u", ");
    return named.isEmpty() ? Text::tr("Using the list of run %1.").arg(run.number)
                           : Text::tr("Using the list of run %1, and its settings: %2.")
                                 .arg(QString::number(run.number), named);
}

/// For --again and --resume.
Fallible<Job> lastRunJob(const CommandLine &command, RunFile &file)
{
    // Twice: a file that has no run is refused before it is claimed, and the run may change until it is.
    const auto claim = file.info() ? claimFor(command, file) : std::shared_ptr<WriteLock>();
    const auto run = claim ? file.info() : claim.problem();
    if (!run)
        return run.problem();
    const auto typed = run->settings.under(command.settings, Naming::Flags);
    const auto settings =
        typed ? RunSettings::from(withoutTurnedOff(*typed, command), Naming::Flags) : typed.problem();
    if (!settings)
        return settings.problem();
    // Its results would seem to be those of other URLs.
    if (const QString base = withoutSecrets(command.sources.options).baseUrl;
        command.runs.action == Action::Resume && !base.isEmpty() && base != run->layout.baseUrl)
        return Problem{Text::tr("A run cannot change its --base-url halfway. For a new run, use --again.")};
    auto list = file.list(*run);
    if (auto problem = list ? reinterpret(*list, command.sources.options) : list.problem())
        return *problem;
    auto job = jobOf(command, std::move(*list), *settings, *claim);
    if (!job)
        return job;
    job->notices.append(settingsNotice(*run, command));
    if (command.runs.action == Action::Again) {
        if (!run->layout.sitemaps.isEmpty())
            job->notices.append(
                Text::tr("Its sitemaps are not read again. For that, use --sitemap with --save."));
        return job;
    }

    const auto rows = file.rows(*run, job->request->baseline);
    if (!rows)
        return rows.problem();
    job->unfinished = rows->indexesWhere([&](Verdict verdict) {
        return verdict == Verdict::Unchecked || command.runs.redo.verdicts.contains(verdict);
    });
    job->request->isReinterpreted = command.sources.options != ListOptions();
    job->notices.append(counted(job->unfinished->size(), Text::tr("%1 row is to be fetched."),
                                Text::tr("%1 rows are to be fetched.")));
    if (!command.dryRun)
        job->rows = *rows;
    return job;
}

Fallible<Job> reportJob(const RunFlags &flags, RunFile &file)
{
    if (auto problem = file.check())
        return *problem;
    const auto run = file.info(flags.number);
    if (!run)
        return run.problem();
    const auto list = flags.compareWith.isEmpty() ? UrlList() : file.list(*run);
    const auto baseline = list ? givenBaseline(flags, *list) : list.problem();
    const auto rows = baseline ? file.rows(*run, *baseline) : baseline.problem();
    if (!rows)
        return rows.problem();
    return Job{
        .rows = *rows,
        .notices = {
            Text::tr("Run %1, started at %2.").arg(QString::number(run->number), excerpt(run->started))}};
}

} // namespace

Fallible<Job> Job::from(const CommandLine &command)
{
    const auto file = RunFile::at(command.runs.file);
    const Action action = command.runs.action;
    if (action == Action::Report)
        return reportJob(command.runs, *file);
    return action == Action::FetchList ? listJob(command, *file) : lastRunJob(command, *file);
}

Fallible<ReadyBatch> Job::prepare()
{
    const BatchRequest used = *std::exchange(request, std::nullopt);
    return unfinished ? prepareRepeat(std::move(rows), *unfinished, used) : prepareRun(used);
}

} // namespace batchfetch::cli
