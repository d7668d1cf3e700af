#include "runs/run.h"

#include "base/logging.h"
#include "fetch/report/masking.h"
#include "runs/host_forecast.h"
#include "runs/judge/batch_judge.h"
#include "runs/run_rows_data.h"
#include "runs/store/record_saver.h"
#include "runs/timestamp.h"

#include <QPointer>

namespace batchfetch {

using namespace std::chrono_literals;

Run::Run(RunRows rows, const FetchPool &pool, BodyAllowance *bodies)
    : m_rows(std::move(rows)), m_bodies(bodies), m_fetcher(pool)
{
    connect(&m_fetcher, &BatchFetcher::attemptStarted, this, &Run::onAttemptStarted);
    connect(&m_fetcher, &BatchFetcher::retryScheduled, this, &Run::onRetryScheduled);
    connect(&m_fetcher, &BatchFetcher::resultReady, this, &Run::onResult);
    connect(&m_fetcher, &BatchFetcher::progressChanged, this, &Run::onProgress);
    connect(&m_fetcher, &BatchFetcher::noticed, this, &Run::onNotice);
    connect(&m_fetcher, &BatchFetcher::finished, this, &Run::onFetched);
    m_status = hasResults() ? m_rows.tally().summary(m_rows.elapsed()) : data().list->shape.describePreview();
    m_ticker.setInterval(100ms);
    m_ticker.callOnTimeout(this, &Run::tick);
}

Run::~Run()
{
    if (m_bodies)
        m_bodies->left += m_bodyBytes;
}

void Run::start(ReadyBatch batch)
{
    Q_ASSERT(!isRunning() && batch.rows.runId() == m_rows.runId() && m_nextToTake == 0);
    m_rows = std::move(batch.rows);
    m_settings = std::move(batch.settings);
    m_settings->options.keptBodyBytes = m_bodies ? m_bodies->perBody : 0;
    m_keptRuns = batch.keptRuns;
    m_isDeliveredLater = batch.isDeliveredLater;
    m_withheld = batch.withheld;
    m_failure.reset();
    m_notices.clear();
    m_wasStopped = false;
    m_saver = std::make_unique<RecordSaver>(data().store, std::move(batch.claim), data().info.clock);
    connect(m_saver.get(), &RecordSaver::committed, this, &Run::onCommitted);
    connect(m_saver.get(), &RecordSaver::finished, this, &Run::onSaved);
    m_clock.start();
    m_batchStart = m_rows.elapsed();
    m_progress = {};

    if (const auto refusal = batch.indexes.isEmpty() ? std::nullopt : fetch(batch))
        m_failure = Problem{refusal->message};
    if (!m_fetcher.isRunning())
        onFetched();
    Q_EMIT rowsChanged(0, m_rows.count() - 1);
    tick();
}

void Run::cancel()
{
    // Only a run that has come to its end takes the place of older ones.
    if (m_fetcher.isRunning())
        m_keptRuns = 0;
    m_fetcher.cancel();
}

Fallible<QList<Row>> Run::takeNextRows()
{
    QList<qsizetype> indexes;
    while (m_nextToTake < m_rows.count() && m_rows.phase(m_nextToTake) == Phase::Done &&
           indexes.size() < RunRows::rowsPerRead)
        indexes.append(m_nextToTake++);
    auto rows = m_rows.read(indexes);
    data().store->forgetBefore(m_nextToTake);
    return rows;
}

QStringList Run::hints() const
{
    QStringList hints;
    if (m_withheld > 0) {
        hints.append(
            counted(m_withheld, tr("%1 row was not fetched, since the password in its URL is not stored."),
                    tr("%1 rows were not fetched, since the passwords in their URLs are not stored.")));
    }
    if (m_progress.total > 0 && !m_failure)
        hints += m_rows.tally().hints(m_settings->options, RunRows::Data::of(m_rows).list->shape,
                                      m_rows.elapsed() - m_batchStart, m_settings->naming);
    return hints;
}

std::optional<Refusal> Run::fetch(const ReadyBatch &batch)
{
    const QList<qsizetype> &indexes = batch.indexes;
    RunRows::Data &rows = data();
    const FetchOptions &options = m_settings->options;
    m_judge = std::make_unique<BatchJudge>(rows.list, m_settings->checks, batch.skips);
    BatchExtras extras = m_judge->extras();
    extras.plan.isCapChosen = m_settings->typed.contains(QStringLiteral("max-bytes"));
    if (auto refusal = std::move(extras).start(m_fetcher, rows.list->urlSource(), options, &indexes))
        return refusal;
    for (const qsizetype index : indexes)
        rows.setPending(index, true);
    rows.deadline =
        options.batchTimeout > 0ms ? std::optional(m_batchStart + options.batchTimeout) : std::nullopt;
    m_progress.total = indexes.size();
    m_progressText = {};
    m_forecast = std::make_unique<HostForecast>(*rows.list, indexes, options);
    m_ticker.start();
    qCDebug(runLog) << "run" << m_rows.runId() << "fetches" << m_progress.total << "of" << m_rows.count()
                    << "rows, on BatchFetch " BATCHFETCH_VERSION " and Qt" << qVersion()
                    << "with values given for" << m_settings->typed.keys();
    return std::nullopt;
}

void Run::onAttemptStarted(qsizetype index, std::chrono::milliseconds at)
{
    if (!m_judge->isFetchedRow(index))
        return;
    data().runningSince.insert(index, m_batchStart + at);
    Q_EMIT rowsChanged(index, index);
}

void Run::onRetryScheduled(qsizetype index)
{
    if (!m_judge->isFetchedRow(index))
        return;
    data().runningSince.remove(index);
    Q_EMIT rowsChanged(index, index);
}

void Run::onResult(FetchResult facts)
{
    if (facts.cause == Cause::Stopped && facts.attempts == 0 && m_judge->isFetchedRow(facts.index)) {
        m_wasStopped = true;
        data().info.clock.timedOut = facts.outcome == Outcome::BatchTimeout;
        return markDone(facts.index);
    }
    m_forecast->noteResult(facts.index, facts.attempts > 0 ? std::optional(facts.duration) : std::nullopt);
    for (RowRecord &record : m_judge->take(std::move(facts)))
        accept(std::move(record));
}

void Run::onProgress(const Progress &progress)
{
    m_progress = progress;
    if (!std::exchange(m_hasNewRows, false))
        return;
    const QPointer self(this);
    Q_EMIT resultsArrived();
    // Afterwards, since the rows that a slot has taken may need no writing.
    if (self) {
        m_saver->commitFullGroup();
        m_fetcher.setPaused(m_saver->isBehind());
    }
}

void Run::onNotice(const QString &sentence)
{
    constexpr qsizetype mostKept = 6;
    m_notices.append(sentence);
    if (m_notices.size() > mostKept)
        m_notices.removeFirst();
    Q_EMIT noticed(sentence);
}

void Run::onCommitted()
{
    if (m_saver->failure())
        cancel();
    m_fetcher.setPaused(m_saver->isBehind());
}

void Run::onFetched()
{
    for (RowRecord &record : m_judge ? m_judge->takeWaiting() : QList<RowRecord>())
        accept(std::move(record));
    m_judge.reset();
    m_forecast.reset();
    Q_ASSERT(m_rows.tally().total() == m_rows.count());
    m_ticker.stop();
    data().info.clock.ended = true;
    data().info.clock.delivered = !m_isDeliveredLater;
    advanceClock();
    m_clock.invalidate();
    m_saver->finish(m_failure ? 0 : m_keptRuns, data().digests);
}

void Run::onSaved()
{
    if (!m_failure)
        m_failure = m_saver->failure();
    m_saver.reset();
    tick();
    qCDebug(runLog) << "run" << m_rows.runId() << "has finished:" << m_status;
    Q_EMIT finished();
}

void Run::accept(RowRecord record)
{
    FetchResult &facts = record.facts;
    const qsizetype index = facts.index;
    const bool stopped = record.cause == causeName(Cause::Stopped);
    m_wasStopped = m_wasStopped || stopped;
    // Stopping a second batch must not wipe out what the first one found.
    if (!stopped || !wasChecked(data().digests.rows.at(index).verdict)) {
        if (m_bodies)
            keepBody(record);
        if (facts.attempts > 0)
            facts.startedAt += m_batchStart;
        maskEchoedHeaders(facts.headers, m_settings->options.headers);
        record.fetchedAt = timestampOfNow();
        data().put(std::move(record));
        if (m_saver->isBehind())
            m_fetcher.setPaused(true);
    }
    markDone(index);
}

void Run::markDone(qsizetype index)
{
    data().setPending(index, false);
    data().runningSince.remove(index);
    m_hasNewRows = true;
    Q_EMIT rowsChanged(index, index);
}

void Run::keepBody(RowRecord &record)
{
    FetchResult &facts = record.facts;
    const qint64 closed = needsAttention(record.judgement.verdict) ? 0 : m_bodies->reserve;
    const qint64 freed = data().store->bodySize(facts.index);
    if (facts.body.size() > m_bodies->left + freed - closed)
        facts.body.clear();
    facts.body.squeeze();
    m_bodies->left -= facts.body.size() - freed;
    m_bodyBytes += facts.body.size() - freed;
}

void Run::advanceClock()
{
    if (!m_clock.isValid())
        return;
    data().info.clock.elapsed = m_batchStart + std::chrono::milliseconds(m_clock.elapsed());
    m_saver->setClock(data().info.clock);
}

void Run::tick()
{
    advanceClock();
    if (m_fetcher.isRunning())
        m_saver->commitAnyGroup();
    m_status = m_fetcher.isRunning() ? m_progressText.describe(m_progress, m_rows.elapsed() - m_batchStart,
                                                               m_fetcher.waitingFor(), boundsOfTimeLeft())
                                     : m_rows.tally().summary(m_rows.elapsed());
    Q_EMIT ticked();
}

TimeBounds Run::boundsOfTimeLeft() const
{
    const std::chrono::milliseconds now = m_rows.elapsed();
    TimeBounds bounds{m_forecast->timeLeft(RunRows::Data::of(m_rows).runningSince, now)};
    if (const auto deadline = m_rows.deadline())
        bounds.most = std::max(0ms, *deadline - now);
    return bounds;
}

RunRows::Data &Run::data()
{
    return RunRows::Data::of(m_rows);
}

} // namespace batchfetch
