#include "runs/batch/preparation.h"

#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "runs/batch/row_rules.h"
#include "runs/compare/comparing.h"
#include "runs/run_rows.h"
#include "runs/store/run_store.h"
#include "runs/store/run_writer.h"
#include "runs/store/tables.h"

#include <QDateTime>

namespace batchfetch {
namespace {

Fallible<RunSettings> settingsFor(const RunList &list, const RunRequest &request)
{
    if (request.baseline && request.baseline->list && request.baseline->list.get() != &list)
        return Problem{Text::tr("The baseline was read for another list.")};
    RunSettings settings = request.settings ? *request.settings : **readSettings();
    const auto options = settings.optionsFor(list.counts, list);
    if (!options)
        return options.problem();
    if (auto problem = settings.checkBrowser())
        return *problem;
    if (auto problem = settings.prepareFolders())
        return *problem;
    settings.perAddedHost = settings.options.perHost;
    settings.options = *options;
    settings.checks.links = list.linkRules;
    for (qsizetype start = 0; start < list.linkRules.crawledRows; ++start)
        settings.checks.crawledHosts.append(withoutWww(hostOf(list.rows[start].url)).toString());
    settings.checks.readsPages = request.readsPages || !list.expectTextColumns.isEmpty();
    if (request.hashesBodies || list.expectSha256Column >= 0)
        settings.hashBodies();
    return settings;
}

/// A run that is compared with another file keeps the earlier texts too, so that it can show its changes
/// later.
void writeListAndBaseline(Database &database, int run, const UrlList &list, const Baseline &baseline)
{
    writeList(database, run, list, baseline);
    // Without these texts, a row still says that it has changed.
    if (baseline.file)
        std::ignore = baseline.file->read([&](Database &other) { copyTexts(other, database, baseline); });
}

bool lacksAPassword(const QString &typed)
{
    return hasMaskedPassword(typed) && parseUrl(typed);
}

/// If such a row were sent without its password, the link would wrongly appear to be broken.
void leaveOutRowsWithoutPassword(PreparedBatch &batch)
{
    RunData &rows = batch.rows.data();
    const RunList &list = *rows.list;
    const Checks &checks = batch.settings.checks;
    if (!list.cameFromRunFile && !checks.maskedLinks)
        return;
    batch.rowsWithoutPassword = batch.indexes.removeIf([&](qsizetype index) {
        const bool lacksSecret = (list.cameFromRunFile && lacksAPassword(list.rows[index].url)) ||
                                 !urlToRequest(list, index, checks);
        if (!lacksSecret || batch.skips->reasonFor(index))
            return false;
        if (!wasChecked(rows.digests.rows.at(index).verdict))
            rows.put(Skips::lackOfSecret().recordFor(index, list.rows[index].url));
        return true;
    });
}

std::optional<Problem> noteFirstFailures(RunRows &earlier, QList<qsizetype> indexes)
{
    indexes.removeIf([&](qsizetype index) {
        const RowDigest *digest = earlier.lastDigest(index);
        return !digest || !failed(digest->verdict);
    });
    QHash<qsizetype, QString> times;
    auto problem = earlier.forEach(indexes, [&](const Row &row) {
        times.insert(row.index, failingSince(*row.record, {}));
        return true;
    });
    earlier.data().firstFailures = times;
    return problem;
}

std::optional<Problem> loadDecisions(RunData &rows, const RunFile &file)
{
    return file.read([&](Database &database) { rows.decisions = readDecisions(database); });
}

std::optional<Problem> loadForFetching(RunData &rows, const RunRequest &request)
{
    const RunFile &file = *rows.store->file();
    if (auto problem = rows.store->isSaved() ? loadDecisions(rows, file) : std::nullopt)
        return problem;
    if (request.list) {
        rows.list = request.list;
    } else if (!rows.list) {
        auto list = file.list(rows.info);
        if (!list)
            return list.problem();
        rows.list = std::make_shared<RunList>(std::move(*list));
    }
    if (rows.baseline)
        return std::nullopt;
    auto baseline = std::make_shared<Baseline>(Baseline{rows.info.comparison});
    rows.baseline = baseline;
    if (baseline->source.isEmpty())
        return std::nullopt;
    baseline->previous.resize(rows.info.rows);
    return file.read([&](Database &database) {
        forEachPartialRow(database, rows.info.number, {{0, rows.info.rows - 1}},
                          [&](const Row &row) { baseline->previous[row.index] = row.previous; });
    });
}

/// Looks up the previous results again, for the list with all the rows that it has by now.
Fallible<std::shared_ptr<const Baseline>> baselineOfGrownList(const RunData &rows)
{
    if (!rows.baseline->path.isEmpty())
        return shared(compareWith(rows.baseline->path, *rows.list, valueNamesIn(rows.info.settings.values)));
    // Of another file, a resumed run has only the results that it has stored.
    if (!rows.store->isSaved() || !isComparedWithOwnFile(rows.info))
        return rows.baseline;
    return shared(compareWithRuns(*rows.store->file(), *rows.list));
}

} // namespace

Fallible<PreparedBatch> prepareRun(const RunRequest &request)
{
    if (!request.list)
        return Problem{Text::tr("The request has no list.")};
    const auto file = request.file ? request.file : RunFile::temporary();
    const auto writer = file->lockForWriting();
    if (!writer)
        return writer.problem();
    auto settings = settingsFor(*request.list, request);
    if (!settings)
        return settings.problem();
    if (settings->options.batchTimeout.count() > 0)
        settings->options.batchTimeout =
            std::max(std::chrono::milliseconds(1), settings->options.batchTimeout - request.list->timeSpent);
    PreparedBatch batch{RunRows(request.list), {}, *settings, *writer};
    RunData &rows = batch.rows.data();
    batch.indexes = batch.rows.allIndexes();
    batch.skips = Skips::among(*request.list, batch.indexes, settings->checks);
    rows.baseline = request.baseline;
    if (!rows.baseline) {
        const auto earlier =
            shared(request.file ? compareWithRuns(*request.file, *request.list) : Baseline());
        if (!earlier)
            return earlier.problem();
        rows.baseline = *earlier;
    }

    if (auto problem = request.file ? loadDecisions(rows, *file) : std::nullopt)
        return *problem;
    rows.acceptRules = acceptRulesIn(settings->typed);

    RunInfo run = rows.info;
    run.started = timestampOfNow();
    run.settings = StoredSettings::of(settings->typed);
    run.comparison = *rows.baseline;
    if (run.layout.linkRules.findsLinks()) {
        rows.awaitsComparison = !run.comparison.source.isEmpty();
        run.comparison.removedUrls = 0;
    }
    const auto addRun = [&](Database &database) {
        // The newest run is never deleted, so no number is used twice.
        const QList<int> numbers = readRunNumbers(database);
        run.number = numbers.isEmpty() ? 1 : numbers.last() + 1;
        dropLinkRecords(database);
        writeRunInfo(database, run);
        writeListAndBaseline(database, run.number, *request.list, *rows.baseline);
    };
    if (auto problem = request.file ? batch.writer->write(addRun) : std::nullopt)
        return *problem;

    rows.begin(run, file);
    rows.isFirstBatch = true;
    leaveOutRowsWithoutPassword(batch);
    return batch;
}

Fallible<PreparedBatch> prepareRepeat(RunRows earlier, QList<qsizetype> indexes, const RunRequest &request)
{
    RunData &rows = earlier.data();
    const bool areValid = indexes.isEmpty() || (indexes.first() >= 0 && indexes.last() < rows.info.rows &&
                                                std::adjacent_find(indexes.cbegin(), indexes.cend(),
                                                                   std::greater_equal()) == indexes.cend());
    // The command passes the stored list, perhaps with other columns as expectations.
    const bool isOtherList = request.list && request.list != rows.list &&
                             (!request.list->cameFromRunFile || request.list->rows.size() != rows.info.rows);
    if (!rows.store || !areValid || isOtherList)
        return Problem{Text::tr("Only rows of the current run can be fetched again, in ascending order.")};
    if (request.baseline && request.baseline != rows.baseline) {
        // The digests hold each row's change, so they have to be counted again.
        auto compared = rows.store->isSaved()
                            ? rows.store->file()->rows(rows.info, request.baseline)
                            : Problem{Text::tr("A run that is not saved cannot be given another baseline.")};
        return compared ? prepareRepeat(std::move(*compared), std::move(indexes), request)
                        : compared.problem();
    }
    const auto writer = rows.store->file()->lockForWriting();
    if (!writer)
        return writer.problem();
    if (auto problem = checkUpToDate(earlier))
        return *problem;
    if (auto problem = loadForFetching(rows, request))
        return *problem;
    const auto settings = settingsFor(*rows.list, request);
    if (!settings)
        return settings.problem();
    const auto skips = Skips::among(*rows.list, indexes, settings->checks);

    if (auto problem = noteFirstFailures(earlier, indexes))
        return *problem;

    RunInfo &run = rows.info;
    run.clock.ended = run.clock.delivered = false;
    // Which cell holds an expected URL decides how the stored cells are masked.
    const bool rewritesList = request.baseline || run.layout.expectUrlColumn != rows.list->expectUrlColumn;
    run.layout = *rows.list;
    run.settings = StoredSettings::of(settings->typed);
    run.revision = rows.store->revision() + 1;
    const auto changeRun = [&](Database &database) {
        writeRunInfo(database, run);
        if (rewritesList)
            writeListAndBaseline(database, run.number, *rows.list, *rows.baseline);
    };
    if (auto problem = rows.store->isSaved() ? (*writer)->write(changeRun) : std::nullopt)
        return *problem;

    rows.store->setRevision(run.revision);
    rows.isFirstBatch = false;
    rows.acceptRules = acceptRulesIn(settings->typed);
    PreparedBatch batch{std::move(earlier), std::move(indexes), *settings, *writer, skips};
    leaveOutRowsWithoutPassword(batch);
    return batch;
}

std::optional<Problem> completeFoundRows(RunRows &run, RunWriter &writer)
{
    RunData &rows = run.data();
    rows.awaitsComparison = false;
    const auto baseline = baselineOfGrownList(rows);
    if (!baseline)
        return baseline.problem();
    rows.baseline = *baseline;
    rows.info.comparison = **baseline;
    // The missing URLs may be on the pages that were not read.
    if (std::ranges::any_of(std::as_const(rows.digests.rows), [](const RowDigest &row) {
            return row.group == "stopped" || row.group == "max-pages" || row.group == "robots-unread";
        }))
        rows.info.comparison.removedUrls = 0;
    const auto recount = [&](const Row &row) {
        if (rows.digests.recorded.testBit(row.index))
            rows.noteRecord(*row.record, row.previous, row.sitemap);
        return true;
    };
    if (auto problem = run.isCompared() ? run.forEach(run.allIndexes(), recount) : std::nullopt)
        return problem;
    if (!rows.store->isSaved())
        return std::nullopt;
    return writer.call([&](Database &database) {
        if (auto problem = rows.store->commit(database, rows.info.clock))
            return problem;
        rows.info.revision = rows.store->revision();
        return database.transaction([&] {
            writeRunInfo(database, rows.info);
            writeListAndBaseline(database, rows.info.number, *rows.list, *rows.baseline);
        });
    });
}

} // namespace batchfetch
