#include "runs/compare/comparing.h"

#include "base/masking.h"
#include "runs/compare/row_matcher.h"
#include "runs/store/run_file.h"
#include "runs/store/tables.h"

#include <QFileInfo>

namespace batchfetch {
namespace {

/// The name under which the columns of expectations are compared. No option has it.
constexpr QStringView expectationColumnsKey = u"expectation-columns";

/// Returns the settings that can change a result on a site that has not changed.
Settings settingsThatMatter(const RunInfo &run)
{
    Settings settings = run.settings.values;
    for (const QString &name : run.settings.secrets)
        settings[name].append(QString());
    for (const char *name :
         {"concurrency", "per-host", "host-delay", "batch-timeout", "save-bodies", "screenshots"})
        settings.remove(QLatin1String(name));
    const ListLayout &list = run.layout;
    QStringList columns = list.expectTextNames();
    for (const qsizetype column : {list.expectUrlColumn, list.expectStatusColumn, list.expectSha256Column})
        columns.append(maskedText(list.columnNames.value(column)));
    settings.insert(expectationColumnsKey.toString(), columns);
    return settings;
}

/// Searches the runs, newest first, until each row of the list has a result that was delivered.
Baseline searchRuns(Database &database, const UrlList &list)
{
    const QList<int> runs = readRunNumbers(database);
    if (runs.isEmpty())
        return {};
    Baseline baseline;
    baseline.previous.resize(list.rows.size());
    qsizetype rowsLeft = list.rows.size();
    RowMatcher matcher(list);
    QString oldestSource;
    QHash<qsizetype, PreviousResult> inherited;
    for (auto run = runs.rbegin(); run != runs.rend() && rowsLeft > 0; ++run) {
        const RunInfo info = readRunInfo(database, *run);
        QList<qsizetype> olderRows;
        QList<qsizetype> newRows;
        matcher.beginOlderList();
        forEachUrl(database, *run, [&](qsizetype index, const QString &url) {
            if (const auto row = matcher.match(url); row && !baseline.previous.at(*row)) {
                olderRows.append(index);
                newRows.append(*row);
            }
        });
        forEachPartialRow(database, *run, rangesOf(olderRows), [&](const Row &older) {
            const qsizetype row = newRows.at(
                std::lower_bound(olderRows.cbegin(), olderRows.cend(), older.index) - olderRows.cbegin());
            if (info.clock.delivered && older.record)
                baseline.previous[row] = asPrevious(*older.record, older.previous);
            if (baseline.previous.at(row))
                --rowsLeft;
            else if (older.previous && !inherited.contains(row))
                inherited.insert(row, *older.previous);
        });
        oldestSource = info.comparison.source;
        if (info.clock.delivered && baseline.source.isEmpty()) {
            baseline.source = Text::tr("run %1").arg(*run);
            baseline.removedUrls = matcher.removedUrls();
            baseline.settings = settingsThatMatter(info);
            baseline.started = info.started;
        }
    }
    // If older runs have been deleted, a row without a result inherits the one that it was compared with.
    // Otherwise a stopped run could hide a change.
    if (runs.first() > 1) {
        if (baseline.source.isEmpty())
            baseline.source = oldestSource;
        for (const auto &[row, previous] : inherited.asKeyValueRange()) {
            if (!baseline.previous[row])
                baseline.previous[row] = previous;
        }
    }
    return baseline;
}

} // namespace

Fallible<Baseline> compareWithRuns(const RunFile &file, const UrlList &list)
{
    return file.query([&](Database &database) { return searchRuns(database, list); });
}

Fallible<Baseline> compareWith(const QString &path, const UrlList &list, const QStringList &valueNames)
{
    const auto file = RunFile::at(path);
    const bool isRunFile = RunFile::isMeant(path);
    if (const auto last = isRunFile ? file->checkedInfo() : RunInfo(); !last)
        return last.problem();
    auto baseline = isRunFile ? compareWithRuns(*file, list) : compareWithExport(path, list, valueNames);
    if (baseline) {
        baseline->source = QFileInfo(path).fileName();
        baseline->file = isRunFile ? file : nullptr;
        baseline->path = path;
    }
    return baseline;
}

Fallible<std::shared_ptr<const Baseline>> readBaseline(const QString &path,
                                                       const std::shared_ptr<const RunList> &list,
                                                       const std::shared_ptr<const RunSettings> &settings)
{
    auto baseline = compareWith(path, *list, settings ? valueNamesIn(settings->typed) : QStringList());
    if (baseline)
        baseline->list = list;
    return shared(std::move(baseline));
}

Fallible<RunRows> rowsComparedWith(RunFile &file, const RunInfo &run, const QString &path)
{
    if (path.isEmpty())
        return file.rows(run);
    const auto list = file.list(run);
    const auto baseline =
        list ? shared(compareWith(path, *list, valueNamesIn(run.settings.values))) : list.problem();
    return baseline ? file.rows(run, *baseline) : baseline.problem();
}

bool isComparedWithOwnFile(const RunInfo &run)
{
    const QString &source = run.comparison.source;
    return source == Text::tr("run %1").arg(source.section(u' ', -1).toInt());
}

QString describeChanges(const RunRows &rows)
{
    if (!rows.isCompared())
        return {};
    QStringList counts;
    for (const Change change : allChanges) {
        if (const qsizetype count = rows.tally().count(change); count > 0)
            counts.append(formatCount(count) + u' ' + changeName(change));
    }
    const Comparison &comparison = rows.info().comparison;
    QString text = Text::tr("Compared with %1: %2.")
                       .arg(excerpt(comparison.source),
                            counts.isEmpty() ? Text::tr("no row is checked") : counts.join(u", "));
    appendSentence(text, describeOtherSettings(rows.info(), Naming::Flags));
    appendSentence(text, describeRemovedUrls(comparison));
    return text;
}

QString describeOtherSettings(const RunInfo &run, Naming naming)
{
    if (!run.comparison.settings)
        return {};
    const Settings now = settingsThatMatter(run);
    const auto differs = [&](const QString &name) {
        return now.value(name) != run.comparison.settings->value(name);
    };
    QStringList names;
    for (const Setting &setting : allSettings()) {
        if (differs(setting.name))
            names.append(nameOf(setting.name, naming));
    }
    if (differs(expectationColumnsKey.toString()))
        names.append(Text::tr("the columns of expectations"));
    return names.isEmpty() ? QString()
                           : Text::tr("The settings differ from that run's, which may explain changes: %1.")
                                 .arg(names.join(u", "));
}

QString describeRemovedUrls(const Comparison &comparison)
{
    return comparison.removedUrls == 0
               ? QString()
               : counted(comparison.removedUrls, Text::tr("%1 URL has left the list."),
                         Text::tr("%1 URLs have left the list."));
}

} // namespace batchfetch
