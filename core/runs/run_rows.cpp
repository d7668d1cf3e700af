#include "runs/run_rows.h"

#include "base/masking.h"
#include "base/url/password.h"
#include "base/url/web_url.h"
#include "checks/row_checker.h"
#include "fetch/batch_handle.h"
#include "fetch/http/failure.h"
#include "runs/batch/row_rules.h"
#include "runs/compare/difference.h"
#include "runs/compare/row_matcher.h"
#include "runs/store/run_store.h"
#include "runs/store/tables.h"

#include <atomic>
#include <numeric>

namespace batchfetch {
namespace {

PlannedRequest planFor(const QString &typed)
{
    const auto url = parseUrl(typed);
    return url ? PlannedRequest{maskedText(url->asSent()), url->repairs}
               : PlannedRequest{{}, url.problem().message};
}

PlannedRequest previewOf(const RunData &rows, qsizetype index)
{
    if (const Skips::Reason *skip = rows.skipsOfPreview ? rows.skipsOfPreview->reasonFor(index) : nullptr)
        return {{}, skip->message, skip->cause.info().verdict == Verdict::Skipped};
    const QString url = rows.list->rows[index].url;
    PlannedRequest plan = planFor(url);
    if (!plan.url.isEmpty())
        appendSentence(plan.message, describeInvalidExpectations(expectationsOf(*rows.list, index), url));
    return plan;
}

/// This record is made on every read, so that stopping a million rows costs neither memory nor disk space.
RowRecord recordOfUnstartedRow(qsizetype index, const QString &typed, Outcome stop)
{
    FetchResult facts = resultWithoutAttempt(index, typed, describeStop(stop, false));
    // After a crash this may also be an invalid row, which must stay unchecked because it was counted so.
    facts.outcome = stop;
    facts.cause = Cause::Stopped;
    return makeRecord(std::move(facts));
}

/// Differences are described when rows are read, because a saved run can be given another baseline.
std::optional<Problem> addDifferences(const RunData &run, QList<Row> &rows)
{
    const auto hasChanged = [](const Row &row) {
        return row.record && row.previous && hasChangedContent(*row.record, *row.previous);
    };
    QHash<QString, QByteArray> texts;
    for (const Row &row : std::as_const(rows)) {
        if (hasChanged(row)) {
            texts[row.previous->content->watchHash];
            texts[row.record->content->watchHash] = row.record->content->packedText;
        }
    }
    const auto readMissing = [&](Database &database) { readMissingTexts(database, texts); };
    if (auto problem = texts.isEmpty() ? std::nullopt : run.store->file()->read(readMissing))
        return problem;
    // The other file may be gone by now. The row then only says that it has changed.
    if (!texts.isEmpty() && run.baseline && run.baseline->file)
        std::ignore = run.baseline->file->read(readMissing);
    for (Row &row : rows) {
        if (hasChanged(row))
            row.changedText = {texts[row.previous->content->watchHash],
                               texts[row.record->content->watchHash]};
        row.difference = describeDifference(row);
    }
    return std::nullopt;
}

} // namespace

void RunData::begin(const RunInfo &run, std::shared_ptr<RunFile> file)
{
    info = run;
    store = std::make_shared<RunStore>(std::move(file), run.number, run.revision);
    digests.rows.resize(run.rows);
    digests.recorded.resize(run.rows);
    pending.resize(run.rows);
    tally.add({}, run.rows);
    tallyOfDigests = tally;
}

void RunData::takeDigests(RunDigests stored)
{
    digests = std::move(stored);
    tallyOfDigests = tally = Tally::of(digests);
}

void RunData::noteRecord(const RowRecord &record, const std::optional<PreviousResult> &before,
                         SitemapFacts sitemap)
{
    const qsizetype index = record.facts.index;
    RowDigest digest = RowDigest::of(record, before, sitemap, digests.hosts);
    if (awaitsComparison && !before && info.layout.linkRules.isFound(index))
        digest.change = Change::None;
    const RowDigest earlier = std::exchange(digests.rows[index], digest);
    digests.recorded.setBit(index);
    tallyOfDigests.remove(earlier);
    tallyOfDigests.add(digest);
    if (!pending.testBit(index)) {
        tally.remove(earlier);
        tally.add(digest);
    }
}

void RunData::put(RowRecord record)
{
    // Secrets are masked now, so that a row reads and counts the same before and after it is saved.
    maskSecrets(record);
    if (failed(record.judgement.verdict))
        record.firstFailedAt = firstFailures.value(record.facts.index);
    record = withReview(std::move(record));
    noteRecord(record, previous(record.facts.index), sitemapFactsOf(*list, record.facts.index));
    store->put(std::move(record));
}

RowRecord RunData::withReview(RowRecord record) const
{
    if (decisions.isEmpty() && acceptRules.isEmpty())
        return record;
    const Decision decision = decisions.value(keyOfUrl(list->rows[record.facts.index].url));
    return reviewed(std::move(record), decision, acceptRules);
}

RunList &RunData::changeList()
{
    // The parts of a list are shared until they change, so only what a snapshot still uses is copied.
    auto changed = std::make_shared<RunList>(*list);
    list = changed;
    return *changed;
}

void RunData::addRows(const FoundRows &found)
{
    RunList &grown = changeList();
    grown.sources += found.sources;
    grown.links += found.links;
    QList<Row> added;
    for (const ListRow &row : found.rows) {
        grown.rows.append(row);
        grown.longestUrl = std::max(grown.longestUrl, row.typed.size());
        if (store->isSaved())
            added.append(rowOfList(grown, grown.rows.size() - 1));
    }
    store->addRows(added);

    const qsizetype first = std::exchange(info.rows, grown.rows.size());
    digests.rows.resize(info.rows);
    digests.recorded.resize(info.rows);
    pending.resize(info.rows);
    pending.fill(true, first, info.rows);
    tallyOfDigests.add({}, found.rows.size());
}

std::optional<PreviousResult> RunData::previous(qsizetype index) const
{
    auto before = baseline->previous.value(index);
    // The URL must be masked like the record that it will be compared with.
    if (before && before->finalUrl)
        before->finalUrl = maskedText(*before->finalUrl);
    return before;
}

void RunData::setPending(qsizetype index, bool isPending)
{
    Q_ASSERT(pending.testBit(index) != isPending);
    pending.setBit(index, isPending);
    if (isPending)
        tally.remove(digests.rows.at(index));
    else
        tally.add(digests.rows.at(index));
}

RunRows::RunRows(std::shared_ptr<const RunList> list, const Settings &settings) : d(new RunData)
{
    static std::atomic<quint64> runs = 0;
    d->runId = ++runs;
    d->info.rows = list->rows.size();
    d->info.layout = *list;
    d->info.settings = StoredSettings::of(settings);
    d->list = std::move(list);
}

std::shared_ptr<RunFile> RunRows::file() const
{
    return d->store && d->store->isSaved() ? d->store->file() : nullptr;
}

bool RunRows::hasUnsavedRows() const
{
    return d->store && d->store->waiting() > 0;
}

Fallible<QList<Row>> RunRows::read(const QList<qsizetype> &indexes, RowParts parts) const
{
    const bool needsRecords = parts != RowParts::List;
    QList<qsizetype> recorded = needsRecords ? indexes : QList<qsizetype>();
    recorded.removeIf(
        [&](qsizetype index) { return phase(index) != Phase::Done || !d->digests.recorded.testBit(index); });
    auto found = d->store ? d->store->read(d->list ? QList<qsizetype>() : indexes, recorded, parts)
                          : RunStore::Found();
    if (!found)
        return found.problem();

    const Outcome stop = d->info.clock.timedOut ? Outcome::BatchTimeout : Outcome::Cancelled;
    QList<Row> rows;
    rows.reserve(indexes.size());
    for (const qsizetype index : indexes) {
        Row row = d->list ? rowOfList(*d->list, index) : std::move(found->listed[rows.size()]);
        // Rows from a file are masked too, since an older release may have stored secrets there.
        const QString fetchUrl = row.fetchUrl;
        const bool isAsTyped = fetchUrl == row.url;
        row.url = displayUrl(row.url);
        row.fetchUrl = isAsTyped ? row.url : displayUrl(fetchUrl);
        row.cells = maskedCells(std::move(row.cells), d->info.layout.expectUrlColumn);
        row.source = maskedText(row.source);
        if (d->baseline)
            row.previous = d->previous(index);
        row.awaitsComparison =
            d->awaitsComparison && !row.previous && d->info.layout.linkRules.isFound(index);
        if (phase(index) == Phase::Preview) {
            row.plan = previewOf(*d, index);
        } else if (const auto record = found->records.constFind(index); record != found->records.cend()) {
            row.record = *record;
            row.record->facts.url = row.fetchUrl;
            if (d->store->isSaved())
                maskSecrets(*row.record);
        } else if (phase(index) == Phase::Done && needsRecords) {
            row.record = recordOfUnstartedRow(index, fetchUrl, stop);
        }
        rows.append(std::move(row));
    }
    if (auto problem = addDifferences(*d, rows))
        return *problem;
    return rows;
}

Fallible<QList<Row>> RunRows::takeDoneRows(qsizetype &next, RowParts parts) const
{
    QList<qsizetype> indexes;
    while (next < count() && phase(next) == Phase::Done && indexes.size() < rowsPerRead)
        indexes.append(next++);
    auto rows = read(indexes, parts);
    d->store->forgetBefore(next);
    return rows;
}

std::optional<Problem> RunRows::forEach(const QList<qsizetype> &indexes,
                                        const std::function<bool(const Row &)> &take, RowParts parts) const
{
    for (qsizetype first = 0; first < indexes.size(); first += rowsPerRead) {
        const auto rows = read(indexes.mid(first, rowsPerRead), parts);
        if (!rows)
            return rows.problem();
        if (!std::all_of(rows->begin(), rows->end(), take))
            break;
    }
    return std::nullopt;
}

Row RunRows::at(qsizetype index) const
{
    const auto rows = read({index});
    if (rows)
        return rows->first();
    return {.index = index,
            .url = d->list ? displayUrl(d->list->rows[index].typed) : QString(),
            .record = RowRecord{{}, {Verdict::Unchecked, rows.problem().message}}};
}

PlannedRequest RunRows::plan(qsizetype index) const
{
    if (d->list)
        return planFor(d->list->rows[index].url);
    const auto found = d->store->read({index}, {});
    return found ? planFor(found->listed.first().fetchUrl) : PlannedRequest{{}, found.problem().message};
}

bool RunRows::hasBody(qsizetype index) const
{
    return d->store && d->store->bodySize(index) > 0;
}

Phase RunRows::phase(qsizetype index) const
{
    if (!d->store)
        return Phase::Preview;
    if (!d->pending.testBit(index))
        return Phase::Done;
    return d->runningSince.contains(index) ? Phase::Running : Phase::Waiting;
}

const RowDigest *RunRows::lastDigest(qsizetype index) const
{
    return !d->store || (d->isFirstBatch && d->pending.testBit(index)) ? nullptr : &d->digests.rows[index];
}

QList<qsizetype> RunRows::allIndexes() const
{
    QList<qsizetype> indexes(count());
    std::iota(indexes.begin(), indexes.end(), 0);
    return indexes;
}

QList<qsizetype> RunRows::indexesWhere(const std::function<bool(Verdict)> &wanted) const
{
    return indexesOfDigests([&](const RowDigest &row) { return wanted(row.verdict); });
}

QList<qsizetype> RunRows::indexesOfDigests(const std::function<bool(const RowDigest &)> &wanted) const
{
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < count(); ++index) {
        if (const RowDigest *digest = lastDigest(index); digest && wanted(*digest))
            indexes.append(index);
    }
    return indexes;
}

Preview Preview::of(const std::shared_ptr<const RunList> &list, const Checks &checks)
{
    Preview preview{RunRows(list), list->counts.invalid};
    const auto skips = Skips::among(*list, preview.rows.allIndexes(), checks);
    for (qsizetype index = 0; index < list->rows.size(); ++index) {
        if (skips->reasonFor(index)) {
            ++preview.skipped;
            preview.invalid -= hostOf(list->rows[index].url).isEmpty() ? 1 : 0;
        }
    }
    preview.rows.data().skipsOfPreview = skips;
    return preview;
}

} // namespace batchfetch
