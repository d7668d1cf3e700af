#include <run/preparation.h>

#include "compare/earlier_runs.h"
#include "run_rows_data.h"
#include "store/file_claim.h"
#include "store/records_table.h"
#include "store/runs_table.h"
#include "timestamp.h"
#include "url/password.h"
#include "url/web_url.h"

#include <numeric>

namespace batchfetch {
namespace {

Fallible<RunSettings> fittedTo(const RunList &list, RunSettings settings)
{
    const auto options = settings.optionsFor(list.shape);
    if (!options)
        return options.problem();
    if (auto problem = settings.prepareBodyFolder())
        return *problem;
    settings.options = *options;
    return settings;
}

bool lacksItsPassword(const QString &typed)
{
    if (!typed.contains(passwordMask))
        return false;
    const auto url = parseUrl(typed);
    return url && url->passwordIsMasked;
}

/// Sent without its password, such a row would look like a fault of the link.
void withholdRowsWithoutPassword(RunRows::Data &rows, QList<qsizetype> &indexes)
{
    if (!rows.list->cameFromRunFile)
        return;
    indexes.removeIf([&](qsizetype index) {
        if (!lacksItsPassword(rows.list->rows[index].url))
            return false;
        FetchResult facts;
        facts.index = index;
        facts.message =
            Text::tr("Not fetched: the password in its URL is not stored. Fetch the original list.");
        rows.put({facts, judge(facts)});
        return true;
    });
}

bool hasChanged(Database &database, const RunStore &store, int number)
{
    const QList<int> numbers = readRunNumbers(database);
    return !numbers.endsWith(number) || readRunInfo(database, number).revision != store.revision();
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

Fallible<ReadyBatch> prepareRun(const BatchRequest &request)
{
    const auto settings = fittedTo(*request.list, request.settings);
    if (!settings)
        return settings.problem();
    ReadyBatch batch{RunRows(request.list), QList<qsizetype>(request.list->rows.size()), *settings,
                     request.claim ? request.claim : *RunFile::temporary()->claim(), request.keptRuns};
    RunRows::Data &rows = RunRows::Data::of(batch.rows);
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
    std::iota(batch.indexes.begin(), batch.indexes.end(), 0);
    withholdRowsWithoutPassword(rows, batch.indexes);
    return batch;
}

Fallible<ReadyBatch> prepareRepeat(RunRows earlier, QList<qsizetype> indexes, const BatchRequest &request)
{
    RunRows::Data &rows = RunRows::Data::of(earlier);
    const auto claim = request.claim ? request.claim : rows.store->file()->claim();
    if (!claim)
        return claim.problem();
    if (auto problem = loadForFetching(rows, request))
        return *problem;
    const auto settings = fittedTo(*rows.list, request.settings);
    if (!settings)
        return settings.problem();

    RunInfo &run = rows.info;
    run.layout = *rows.list;
    run.settings = StoredSettings::of(settings->typed);
    run.revision = rows.store->revision() + 1;
    const auto changeRun = [&](Database &database) {
        if (hasChanged(database, *rows.store, run.number))
            database.fail(Text::tr("%1 has been changed by another program."));
        writeRunInfo(database, run);
        if (request.baseline || request.isReinterpreted)
            writeList(database, run.number, *rows.list, *rows.baseline);
    };
    if (auto problem = rows.store->isSaved() ? (*claim)->write(changeRun) : std::nullopt)
        return *problem;

    rows.store->setRevision(run.revision);
    rows.isFirstBatch = false;
    withholdRowsWithoutPassword(rows, indexes);
    return ReadyBatch{std::move(earlier), std::move(indexes), *settings, *claim, request.keptRuns};
}

Fallible<bool> isOutdated(const RunRows &rows)
{
    const RunStore &store = *RunRows::Data::of(rows).store;
    bool changed = true;
    if (auto problem = store.file()->read(
            [&](Database &database) { changed = hasChanged(database, store, rows.info().number); }))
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
