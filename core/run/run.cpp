#include <run/run.h>

#include "judge/expectation.h"
#include "run_rows_data.h"
#include "support/logging.h"

namespace batchfetch {

using namespace std::chrono_literals;

Run::Run(std::shared_ptr<const RunList> list, const FetchPool &pool, BodyAllowance *bodies)
    : m_rows(std::move(list)), m_fetcher(pool), m_bodies(bodies)
{
    connect(&m_fetcher, &BatchFetcher::attemptStarted, this, &Run::onAttemptStarted);
    connect(&m_fetcher, &BatchFetcher::retryScheduled, this, &Run::onRetryScheduled);
    connect(&m_fetcher, &BatchFetcher::resultReady, this, &Run::onResult);
    connect(&m_fetcher, &BatchFetcher::progressChanged, this, &Run::onProgress);
    connect(&m_fetcher, &BatchFetcher::finished, this, &Run::onFinished);
    m_status = tr("%1. Nothing was sent.").arg(m_rows.list().shape.describe());
    m_ticker.setInterval(100ms);
    m_ticker.callOnTimeout(this, &Run::tick);
}

Run::~Run()
{
    if (m_bodies)
        m_bodies->left += m_bodyBytes;
}

std::optional<Problem> Run::start(const RunSettings &settings)
{
    Q_ASSERT(m_rows.count() == 0 || m_rows.phase(0) == Phase::Preview);
    if (auto problem = fetch(nullptr, settings))
        return problem;
    m_rows.d->pending.fill(true, m_rows.count());
    Q_EMIT rowsChanged(0, m_rows.count() - 1);
    tick();
    return std::nullopt;
}

std::optional<Problem> Run::repeat(const QList<qsizetype> &indexes, const RunSettings &settings)
{
    Q_ASSERT(m_rows.phase(0) != Phase::Preview && m_nextToTake == 0);
    if (auto problem = fetch(&indexes, settings))
        return problem;
    RunRows::Data &rows = *m_rows.d;
    for (const qsizetype index : indexes) {
        rows.pending.setBit(index);
        rows.tally.remove(*rows.store.digest(index));
    }
    Q_EMIT rowsChanged(indexes.first(), indexes.last());
    tick();
    return std::nullopt;
}

void Run::cancel()
{
    m_fetcher.cancel();
}

QList<qsizetype> Run::rowsNotPassed() const
{
    QList<qsizetype> indexes;
    for (qsizetype index = 0; index < m_rows.count(); ++index) {
        if (const auto verdict = m_rows.lastVerdict(index); verdict && !passed(*verdict))
            indexes.append(index);
    }
    return indexes;
}

std::optional<Row> Run::takeNextRow()
{
    if (m_nextToTake == m_rows.count() || m_rows.phase(m_nextToTake) != Phase::Done)
        return std::nullopt;
    Row row = m_rows.at(m_nextToTake++);
    m_rows.d->store.forgetBefore(m_nextToTake);
    return row;
}

QStringList Run::hints() const
{
    return m_rows.tally().hints(m_options, m_rows.list().shape, m_naming);
}

std::optional<Problem> Run::fetch(const QList<qsizetype> *indexes, const RunSettings &settings)
{
    auto options = settings.optionsFor(m_rows.list().shape);
    if (!options)
        return options.problem();
    options->keptBodyBytes = m_bodies ? m_bodies->perBody : 0;
    QElapsedTimer clock;
    clock.start();
    const QStringList urls = m_rows.list().urls();
    if (const auto refusal =
            indexes ? m_fetcher.start(urls, *options, *indexes) : m_fetcher.start(urls, *options))
        return Problem{refusal->message};

    m_options = *options;
    m_naming = settings.naming;
    m_clock = clock;
    m_batchStart = m_rows.elapsed();
    m_rows.d->deadline =
        options->batchTimeout > 0ms ? std::optional(m_batchStart + options->batchTimeout) : std::nullopt;
    m_progress = {.total = indexes ? indexes->size() : urls.size()};
    m_progressText = {};
    m_ticker.start();
    qCDebug(runLog) << "run" << m_rows.runId() << "fetches" << m_progress.total << "of" << urls.size()
                    << "rows, on BatchFetch " BATCHFETCH_VERSION " and Qt" << qVersion()
                    << "with values given for" << settings.typed.keys();
    return std::nullopt;
}

void Run::onAttemptStarted(qsizetype index, std::chrono::milliseconds at)
{
    m_rows.d->runningSince.insert(index, m_batchStart + at);
    Q_EMIT rowsChanged(index, index);
}

void Run::onRetryScheduled(qsizetype index)
{
    m_rows.d->runningSince.remove(index);
    Q_EMIT rowsChanged(index, index);
}

void Run::onResult(FetchResult facts)
{
    const qsizetype index = facts.index;
    Q_ASSERT(m_rows.phase(index) != Phase::Done);
    // Stopping a second batch must not wipe out what the first one found.
    const bool stopped = facts.outcome == Outcome::Cancelled || facts.outcome == Outcome::BatchTimeout;
    if (!stopped || m_rows.lastVerdict(index).value_or(Verdict::Unchecked) == Verdict::Unchecked)
        replaceRecord(std::move(facts));
    RunRows::Data &rows = *m_rows.d;
    rows.pending.clearBit(index);
    rows.runningSince.remove(index);
    rows.tally.add(*rows.store.digest(index));
    Q_EMIT rowsChanged(index, index);
}

void Run::onProgress(const Progress &progress)
{
    if (std::exchange(m_progress, progress).done != progress.done)
        Q_EMIT resultsArrived();
}

void Run::onFinished()
{
    Q_ASSERT(m_rows.tally().total() == m_rows.count());
    m_ticker.stop();
    tick();
    qCDebug(runLog) << "run" << m_rows.runId() << "has finished:" << m_status;
    Q_EMIT finished();
}

void Run::replaceRecord(FetchResult facts)
{
    if (m_bodies)
        keepBody(facts);
    facts.startedAt += m_batchStart;

    const UrlList &list = m_rows.list();
    Judgement judgement = judge(facts, {list.cells.cell(facts.index, list.expectUrlColumn),
                                        list.cells.cell(facts.index, list.expectStatusColumn)});
    m_rows.d->store.put({std::move(facts), std::move(judgement)});
}

void Run::keepBody(FetchResult &facts)
{
    const auto earlier = m_rows.d->store.record(facts.index);
    const qint64 freed = earlier ? earlier->facts.body.size() : 0;
    if (facts.body.size() > m_bodies->left + freed)
        facts.body.clear();
    facts.body.squeeze();
    m_bodies->left -= facts.body.size() - freed;
    m_bodyBytes += facts.body.size() - freed;
}

void Run::tick()
{
    const std::chrono::milliseconds inBatch(m_clock.elapsed());
    m_rows.d->elapsed = m_batchStart + inBatch;
    m_status =
        isRunning() ? m_progressText.describe(m_progress, inBatch) : m_rows.tally().summary(m_rows.elapsed());
    Q_EMIT ticked();
}

} // namespace batchfetch
