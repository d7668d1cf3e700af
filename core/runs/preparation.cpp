#include "runs/preparation.h"

#include "base/url/password.h"
#include "base/url/web_url.h"
#include "runs/compare/earlier_runs.h"
#include "runs/judge/skips.h"
#include "runs/run_rows_data.h"
#include "runs/store/records_table.h"
#include "runs/store/runs_table.h"
#include "runs/store/write_lock.h"
#include "runs/timestamp.h"

namespace batchfetch {
namespace {

Fallible<RunSettings> fittedTo(const RunList &list, RunSettings settings)
{
    const auto options = settings.optionsFor(list.shape, list);
    if (!options)
        return options.problem();
    if (auto problem = settings.prepareBodyFolder())
        return *problem;
    settings.options = *options;
    return settings;
}

bool lacksAPassword(const QString &typed)
{
    return hasMaskedPassword(typed) && parseUrl(typed);
}

/// Sent without its password, such a row would look like a fault of the link.
void withholdRowsWithoutPassword(ReadyBatch &batch)
{
    RunRows::Data &rows = RunRows::Data::of(batch.rows);
    if (!rows.list->cameFromRunFile)
        return;
    batch.withheld = batch.indexes.removeIf([&](qsizetype index) {
        if (!lacksAPassword(rows.list->rows[index].url) || batch.skips->reasonFor(index))
            return false;
        FetchResult facts;
        facts.index = index;
        facts.message =
            Text::tr("Not fetched: the password in its URL is not stored. Fetch the original list.");
        if (!wasChecked(rows.digests.rows.at(index).verdict))
            rows.put({.facts = facts, .judgement = judge(facts), .cause = QStringLiteral("no-password")});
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
    RunRows::Data::of(earlier).firstFailures = times;
    return problem;
}

std::optional<Problem> loadForFetching(RunRows::Data &rows, const BatchRequest &request)
{
    const RunFile &file = *rows.store->file();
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
        forEachOutline(database, rows.info.number, {{0, rows.info.rows - 1}},
                       [&](const RowOutline &row) { baseline->previous[row.index] = row.previous; });
    });
}

} // namespace

Preview preparePreview(const BatchRequest &request)
{
    const RunList &list = *request.list;
    Preview preview{RunRows(request.list), list.shape.invalid};
    const auto skips = Skips::among(list, preview.rows.allIndexes(), request.settings.checks);
    for (qsizetype index = 0; index < list.rows.size(); ++index) {
        if (skips->reasonFor(index)) {
            ++preview.skipped;
            preview.invalid -= hostOf(list.rows[index].url).isEmpty() ? 1 : 0;
        }
    }
    RunRows::Data::of(preview.rows).skipsOfPreview = skips;
    return preview;
}

Fallible<ReadyBatch> prepareRun(const BatchRequest &request)
{
    auto settings = fittedTo(*request.list, request.settings);
    if (!settings)
        return settings.problem();
    settings->options.batchTimeout -= request.list->timeSpent;
    ReadyBatch batch{RunRows(request.list),
                     {},
                     *settings,
                     request.claim ? request.claim : *RunFile::temporary()->claim(),
                     request.keptRuns};
    RunRows::Data &rows = RunRows::Data::of(batch.rows);
    batch.indexes = batch.rows.allIndexes();
    batch.skips = Skips::among(*request.list, batch.indexes, settings->checks);
    batch.isDeliveredLater = request.isDeliveredLater;
    rows.baseline = request.baseline;
    if (!rows.baseline) {
        auto earlier = request.claim ? compareWithRuns(*request.claim->file(), *request.list) : Baseline();
        if (!earlier)
            return earlier.problem();
        rows.baseline = std::make_shared<Baseline>(std::move(*earlier));
    }

    RunInfo run = rows.info;
    run.started = timestampOfNow();
    run.settings = StoredSettings::of(settings->typed);
    run.comparison = *rows.baseline;
    const auto addRun = [&](Database &database) {
        // The newest run is never dropped, so no number comes twice.
        const QList<int> numbers = readRunNumbers(database);
        run.number = numbers.isEmpty() ? 1 : numbers.last() + 1;
        writeRunInfo(database, run);
        writeList(database, run.number, *request.list, *rows.baseline);
    };
    if (auto problem = request.claim ? request.claim->write(addRun) : std::nullopt)
        return *problem;

    rows.begin(run, batch.claim->file());
    rows.isFirstBatch = true;
    withholdRowsWithoutPassword(batch);
    return batch;
}

Fallible<ReadyBatch> prepareRepeat(RunRows earlier, QList<qsizetype> indexes, const BatchRequest &request)
{
    RunRows::Data &rows = RunRows::Data::of(earlier);
    const auto claim = request.claim ? request.claim : rows.store->file()->claim();
    if (!claim)
        return claim.problem();
    if (const auto outdated = rows.store->isSaved() ? isOutdated(earlier) : false; !outdated || *outdated) {
        return outdated ? Problem{Text::tr("%1 has been changed by another program.")
                                      .arg(rows.store->file()->shownName())}
                        : outdated.problem();
    }
    if (auto problem = loadForFetching(rows, request))
        return *problem;
    const auto settings = fittedTo(*rows.list, request.settings);
    if (!settings)
        return settings.problem();
    const auto skips = Skips::among(*rows.list, indexes, settings->checks);

    if (auto problem = noteFirstFailures(earlier, indexes))
        return *problem;

    RunInfo &run = rows.info;
    run.clock.ended = run.clock.delivered = false;
    run.layout = *rows.list;
    run.settings = StoredSettings::of(settings->typed);
    run.revision = rows.store->revision() + 1;
    const auto changeRun = [&](Database &database) {
        writeRunInfo(database, run);
        if (request.baseline || request.isReinterpreted)
            writeList(database, run.number, *rows.list, *rows.baseline);
    };
    if (auto problem = rows.store->isSaved() ? (*claim)->write(changeRun) : std::nullopt)
        return *problem;

    rows.store->setRevision(run.revision);
    rows.isFirstBatch = false;
    ReadyBatch batch{
        std::move(earlier),      std::move(indexes), *settings, *claim, request.keptRuns, 0, skips,
        request.isDeliveredLater};
    withholdRowsWithoutPassword(batch);
    return batch;
}

Fallible<bool> isOutdated(const RunRows &rows)
{
    const RunStore &store = *RunRows::Data::of(rows).store;
    bool changed = true;
    const int number = rows.info().number;
    if (auto problem = store.file()->read([&](Database &database) {
            changed = !readRunNumbers(database).endsWith(number) ||
                      readRunInfo(database, number).revision != store.revision();
        }))
        return *problem;
    return changed;
}

std::optional<Problem> saveAs(const RunRows &rows, const QString &path)
{
    RunStore &store = *RunRows::Data::of(rows).store;
    if (auto problem = store.file()->continueAs(path); problem || !rows.hasUnsavedRows())
        return problem;
    const auto claim = store.file()->claim();
    if (!claim)
        return claim.problem();
    return (*claim)->writer().call(
        [&](Database &database) { return store.commit(database, rows.info().clock); });
}

} // namespace batchfetch
