#include <batchfetch/run.h>

#include "base/logging.h"
#include "base/masking.h"
#include "fetch/pool_thread.h"
#include "runs/batch/checked_batch.h"
#include "runs/batch/preparation.h"
#include "runs/batch/progress.h"
#include "runs/compare/comparing.h"
#include "runs/run_rows.h"
#include "runs/store/record_saver.h"
#include "runs/summary/merged_moves.h"
#include "system/serial_queue.h"

#include <QElapsedTimer>
#include <QPointer>

namespace batchfetch {

using namespace std::chrono_literals;

/// Takes a batch through its stages, and puts the records into the run's rows and store.
class Run::Private {
public:
    enum class Stage { Idle, Preparing, Fetching, Saving };

    Private(Run *owner, std::shared_ptr<PoolThread> sharedPool)
        : q(owner), pool(std::move(sharedPool)), ticker(owner)
    {
        ticker.setInterval(100ms);
        ticker.callOnTimeout(q, [this] { tick(); });
    }

    void prepare(const RunRequest &request, const std::function<Fallible<PreparedBatch>()> &work);
    void runInBackground(std::function<void()> job, std::function<void()> then);
    void onPrepared(const RunRequest &request, Fallible<PreparedBatch> prepared);
    void startFetching(const PreparedBatch &prepared);
    void onRecord(RowRecord record);
    void onProgress(const Progress &newProgress);
    void onNotice(const QString &sentence);
    void onFetched();
    void finishSaving();
    void onSaved();
    void markDone(qsizetype index);
    void keepBody(RowRecord &record);
    void replaceRows(RunRows newRows);
    void advanceClock();
    void tick();

    Run *q;
    std::shared_ptr<PoolThread> pool;
    Stage stage = Stage::Idle;
    RunRows rows;
    QString status;
    BodyAllowance *bodies = nullptr;
    qint64 bodyBytes = 0;
    QTimer ticker;
    bool isCancelled = false;
    std::optional<Problem> failure;

    /// What is known about the last batch.
    struct LastBatch {
        RunSettings settings;
        RunRequest request;
        bool wasStopped = false;
        bool hasNewRows = false;
        qsizetype rowsWithoutPassword = 0;
        QStringList notices;
        /// When it started, on the run's clock.
        std::chrono::milliseconds start{0};
        QElapsedTimer clock;
        Progress progress;
        ProgressText progressText;
    } last;

    // Each of these exists only in its stage. The saver lasts from Fetching to the end of Saving.
    std::unique_ptr<RecordSaver> saver;
    std::unique_ptr<HostForecast> forecast;
    std::unique_ptr<CheckedBatch> batch;
    std::unique_ptr<SerialQueue> preparation;
};

void Run::Private::prepare(const RunRequest &request, const std::function<Fallible<PreparedBatch>()> &work)
{
    stage = Stage::Preparing;
    isCancelled = false;
    failure.reset();
    const bool hasLanes = !pool || pool->capacity() > 0;
    const auto result = std::make_shared<Fallible<PreparedBatch>>(Problem());
    runInBackground(
        [result, work, hasLanes] {
            *result = hasLanes ? work() : Problem{tr("A pool's capacity must be 1 or more.")};
        },
        [this, result, request] { onPrepared(request, std::move(*result)); });
}

void Run::Private::runInBackground(std::function<void()> job, std::function<void()> then)
{
    preparation =
        std::make_unique<SerialQueue>(QStringLiteral("BatchFetch preparation"), SerialQueue::optionalThread);
    preparation->post(std::move(job), q, std::move(then));
}

void Run::Private::onPrepared(const RunRequest &request, Fallible<PreparedBatch> prepared)
{
    preparation.reset();
    if (!prepared) {
        stage = Stage::Idle;
        failure = prepared.problem();
        Q_EMIT q->finished();
        return;
    }
    last = {};
    last.request = request;
    if (isCancelled)
        last.wasStopped = !std::exchange(prepared->indexes, {}).isEmpty();
    prepared->settings.options.keptBodyBytes = bodies ? bodies->perBody : 0;
    last.settings = prepared->settings;
    last.rowsWithoutPassword = prepared->rowsWithoutPassword;
    batch = std::make_unique<CheckedBatch>(*prepared, rows, pool);
    replaceRows(std::move(prepared->rows));
    last.start = rows.elapsed();
    last.clock.start();

    saver =
        std::make_unique<RecordSaver>(rows.data().store, std::move(prepared->writer), rows.data().info.clock);
    connect(saver.get(), &RecordSaver::finished, q, [this] { onSaved(); });
    connect(saver.get(), &RecordSaver::committed, q, [this] {
        if (saver->failure())
            q->cancel();
        if (batch)
            batch->setPaused(saver->isBehind());
    });
    startFetching(*prepared);
    // A slot may show a modal dialog, in whose event loop the run finishes.
    const QPointer self(q);
    Q_EMIT q->started();
    if (!self || stage != Stage::Fetching)
        return;
    Q_EMIT q->rowsChanged(0, rows.count() - 1);
    tick();
}

void Run::Private::startFetching(const PreparedBatch &prepared)
{
    stage = Stage::Fetching;
    if (const auto refusal = batch->start()) {
        failure = Problem{refusal->message};
        return onFetched();
    }
    connect(batch.get(), &CheckedBatch::attemptStarted, q,
            [this](qsizetype index, std::chrono::milliseconds at) {
                rows.data().runningSince.insert(index, last.start + at);
                Q_EMIT q->rowsChanged(index, index);
            });
    connect(batch.get(), &CheckedBatch::retryScheduled, q, [this](qsizetype index) {
        rows.data().runningSince.remove(index);
        Q_EMIT q->rowsChanged(index, index);
    });
    connect(batch.get(), &CheckedBatch::rowNotStarted, q, [this](qsizetype index, Outcome stop) {
        last.wasStopped = true;
        rows.data().info.clock.timedOut = stop == Outcome::BatchTimeout;
        markDone(index);
    });
    connect(batch.get(), &CheckedBatch::recordReady, q,
            [this](const RowRecord &record) { onRecord(record); });
    connect(batch.get(), &CheckedBatch::progressChanged, q, [this](const Progress &now) { onProgress(now); });
    connect(batch.get(), &CheckedBatch::noticed, q, [this](const QString &sentence) { onNotice(sentence); });
    connect(batch.get(), &CheckedBatch::finished, q, [this] { onFetched(); });

    const FetchOptions &options = last.settings.options;
    RunData &state = rows.data();
    for (const qsizetype index : prepared.indexes)
        state.setPending(index, true);
    state.deadline =
        options.batchTimeout > 0ms ? std::optional(last.start + options.batchTimeout) : std::nullopt;
    last.progress.total = prepared.indexes.size();
    forecast = std::make_unique<HostForecast>(*state.list, prepared.indexes, options);
    ticker.start();
    qCDebug(runLog) << "run" << rows.runId() << "fetches" << last.progress.total << "of" << rows.count()
                    << "rows, on BatchFetch " BATCHFETCH_VERSION " and Qt" << qVersion()
                    << "with values given for" << last.settings.typed.keys();
}

void Run::Private::onRecord(RowRecord record)
{
    FetchResult &facts = record.facts;
    const qsizetype index = facts.index;
    forecast->noteResult(index, facts.attempts > 0 ? std::optional(facts.duration) : std::nullopt);
    const bool stopped = record.cause == Cause::Stopped;
    last.wasStopped = last.wasStopped || stopped;
    // Stopping a later batch must not overwrite the results of an earlier one.
    if (!stopped || !wasChecked(rows.data().digests.rows.at(index).verdict)) {
        if (bodies)
            keepBody(record);
        if (facts.attempts > 0)
            facts.startedAt += last.start;
        const QStringList &secrets = last.settings.checks.secrets;
        maskEchoedHeaders(facts.headers, last.settings.options, secrets);
        if (!secrets.isEmpty())
            maskEchoedTexts(record, secrets, rows.data().list->rows[index].url);
        record.fetchedAt = timestampOfNow();
        rows.data().put(std::move(record));
        if (saver->isBehind())
            batch->setPaused(true);
    }
    markDone(index);
}

void Run::Private::onProgress(const Progress &newProgress)
{
    last.progress = newProgress;
    if (!std::exchange(last.hasNewRows, false))
        return;
    const QPointer self(q);
    Q_EMIT q->resultsArrived();
    // This comes after the signal, because the rows that a slot has taken may not need to be written.
    if (self && stage == Stage::Fetching) {
        saver->commitFullGroup();
        batch->setPaused(saver->isBehind());
    }
}

void Run::Private::onNotice(const QString &sentence)
{
    constexpr qsizetype maxKept = 6;
    last.notices.append(sentence);
    if (last.notices.size() > maxKept)
        last.notices.removeFirst();
    Q_EMIT q->noticed(sentence);
}

void Run::Private::onFetched()
{
    Q_ASSERT(rows.tally().total() == rows.count());
    advanceClock();
    stage = Stage::Saving;
    if (!failure)
        failure = batch->failure();
    last.wasStopped = last.wasStopped || batch->hasMissedRetries();
    batch.reset();
    forecast.reset();
    ticker.stop();
    if (!rows.info().layout.linkRules.findsLinks())
        return finishSaving();
    const auto completed = std::make_shared<std::pair<RunRows, std::optional<Problem>>>(rows, std::nullopt);
    runInBackground(
        [completed, writer = saver->writer()] {
            completed->second = completeFoundRows(completed->first, *writer);
        },
        [this, completed] {
            preparation.reset();
            rows = completed->first;
            failure = failure ? failure : completed->second;
            Q_EMIT q->rowsChanged(0, rows.count() - 1);
            finishSaving();
        });
}

void Run::Private::finishSaving()
{
    regroupMergedMoves(rows.data().digests.rows);
    rows.data().info.clock.ended = true;
    rows.data().info.clock.delivered = !last.request.isDeliveredLater;
    saver->setClock(rows.data().info.clock);
    // A run that always reaches its batch timeout must delete older ones too, or the file would only grow.
    saver->finish(failure || isCancelled ? 0 : last.request.keptRuns, rows.data().digests);
}

void Run::Private::onSaved()
{
    if (!failure)
        failure = saver->failure();
    saver.reset();
    stage = Stage::Idle;
    // Rows that finished earlier may have changed their group.
    if (rows.tally().permanentRedirects() > 0)
        Q_EMIT q->rowsChanged(0, rows.count() - 1);
    tick();
    qCDebug(runLog) << "run" << rows.runId() << "has finished:" << status;
    Q_EMIT q->finished();
}

void Run::Private::markDone(qsizetype index)
{
    rows.data().setPending(index, false);
    rows.data().runningSince.remove(index);
    last.hasNewRows = true;
    Q_EMIT q->rowsChanged(index, index);
}

void Run::Private::keepBody(RowRecord &record)
{
    QByteArray &body = record.facts.body;
    const qint64 reserved = needsAttention(record.judgement.verdict) ? 0 : bodies->reserve;
    const qint64 replaced = rows.data().store->bodySize(record.facts.index);
    if (body.size() > bodies->left + replaced - reserved)
        body.clear();
    body.squeeze();
    bodies->left -= body.size() - replaced;
    bodyBytes += body.size() - replaced;
}

void Run::Private::replaceRows(RunRows newRows)
{
    if (bodies && newRows.runId() != rows.runId())
        bodies->left += std::exchange(bodyBytes, 0);
    rows = std::move(newRows);
}

void Run::Private::advanceClock()
{
    rows.data().info.clock.elapsed = last.start + std::chrono::milliseconds(last.clock.elapsed());
    saver->setClock(rows.data().info.clock);
}

void Run::Private::tick()
{
    if (stage == Stage::Fetching) {
        advanceClock();
        saver->commitAnyGroup();
        const std::chrono::milliseconds now = rows.elapsed();
        TimeBounds timeLeft{forecast->timeLeft(rows.data().runningSince, now)};
        timeLeft.isKnown = !rows.info().layout.linkRules.findsLinks();
        if (const auto deadline = rows.deadline())
            timeLeft.max = std::max(0ms, *deadline - now);
        status = last.progressText.describe(last.progress, now - last.start, batch->waitingFor(), timeLeft);
    } else {
        status = rows.tally().summary(rows.elapsed());
    }
    Q_EMIT q->ticked();
}

Run::Run(QObject *parent) : QObject(parent), d(std::make_unique<Private>(this, nullptr)) {}

Run::Run(const FetchPool &pool, QObject *parent)
    : QObject(parent), d(std::make_unique<Private>(this, PoolThread::of(pool)))
{
}

Run::~Run()
{
    if (d->bodies)
        d->bodies->left += d->bodyBytes;
}

void Run::start(const RunRequest &request)
{
    if (!isRunning())
        d->prepare(request, [request] { return prepareRun(request); });
}

void Run::fetchAgain(const QList<qsizetype> &indexes, RunRequest request)
{
    if (!request.settings)
        request.settings = d->last.request.settings;
    if (!isRunning())
        d->prepare(request,
                   [rows = d->rows, indexes, request] { return prepareRepeat(rows, indexes, request); });
}

void Run::cancel()
{
    if (d->stage == Private::Stage::Preparing || d->stage == Private::Stage::Fetching)
        d->isCancelled = true;
    if (d->batch)
        d->batch->cancel();
}

std::optional<Problem> Run::markDelivered() const
{
    return d->rows.file() ? RunFile::markDelivered(d->rows) : std::nullopt;
}

bool Run::isRunning() const
{
    return d->stage != Private::Stage::Idle;
}

bool Run::hasResults() const
{
    return !isRunning() && d->rows.tally().total() > 0;
}

const std::optional<Problem> &Run::failure() const
{
    return d->failure;
}

bool Run::wasStopped() const
{
    return d->last.wasStopped;
}

const RunRows &Run::rows() const
{
    return d->rows;
}

qsizetype Run::count(Verdict verdict) const
{
    return d->rows.tally().count(verdict);
}

const Progress &Run::progress() const
{
    return d->last.progress;
}

const QString &Run::status() const
{
    return d->status;
}

QString Run::changes() const
{
    return describeChanges(d->rows);
}

QStringList Run::hints() const
{
    const Private::LastBatch &last = d->last;
    QStringList hints;
    if (last.rowsWithoutPassword > 0) {
        hints.append(
            counted(last.rowsWithoutPassword,
                    tr("%1 row was not fetched, since the password in its URL is not stored."),
                    tr("%1 rows were not fetched, since the passwords in their URLs are not stored.")));
    }
    if (last.progress.total > 0 && !d->failure)
        hints += rows().tally().hints(last.settings.options, rows().data().list->counts,
                                      rows().elapsed() - last.start, last.settings.naming);
    return hints;
}

const QStringList &Run::notices() const
{
    return d->last.notices;
}

void Run::setRows(RunRows rows)
{
    Q_ASSERT(!isRunning());
    d->replaceRows(std::move(rows));
    d->last = {};
    d->failure.reset();
    d->status = hasResults() ? d->rows.tally().summary(d->rows.elapsed())
                             : std::as_const(d->rows).data().list->counts.describePreview();
}

void Run::updateRows(RunRows rows)
{
    Q_ASSERT(!isRunning() && rows.runId() == d->rows.runId());
    d->rows = std::move(rows);
    Q_EMIT rowsChanged(0, d->rows.count() - 1);
    d->tick();
}

void Run::keepBodies(BodyAllowance &allowance)
{
    d->bodies = &allowance;
}

} // namespace batchfetch
