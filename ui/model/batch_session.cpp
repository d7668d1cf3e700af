#include "model/batch_session.h"

#include "support/text.h"

#include <numeric>

namespace batchfetch::ui {

using namespace std::chrono_literals;

BatchSession::BatchSession(Workspace &workspace, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_model(workspace.bodyAllowance), m_fetcher(workspace.pool)
{
    connect(
        &m_fetcher, &BatchFetcher::attemptStarted, this,
        [this](qsizetype row, std::chrono::milliseconds at) { m_model.setRunning(row, m_runStart + at); });
    connect(&m_fetcher, &BatchFetcher::retryScheduled, &m_model, &ResultsModel::setWaiting);
    connect(&m_fetcher, &BatchFetcher::resultReady, this, [this](FetchResult result) {
        result.startedAt += m_runStart;
        m_model.setResult(std::move(result));
    });
    connect(&m_fetcher, &BatchFetcher::progressChanged, this,
            [this](const Progress &progress) { m_progress = progress; });
    connect(&m_fetcher, &BatchFetcher::finished, this, &BatchSession::finish);
    m_ticker.setInterval(100ms);
    m_ticker.callOnTimeout(this, &BatchSession::tick);
}

std::optional<Problem> BatchSession::fetch(const ListReading &reading, const Settings &settings)
{
    QList<qsizetype> rows(reading.urls.size());
    std::iota(rows.begin(), rows.end(), 0);
    if (auto problem = start(reading, rows, settings))
        return problem;
    m_reading = reading;
    m_axis = {};
    m_exportedUpTo = 0ms;
    m_model.setList(reading.list, Phase::Waiting);
    beginRun(rows.size());
    return std::nullopt;
}

std::optional<Problem> BatchSession::fetchAgain(const QList<qsizetype> &rows, const Settings &settings)
{
    if (auto problem = start(m_reading, rows, settings))
        return problem;
    for (const qsizetype row : rows)
        m_model.setWaiting(row);
    beginRun(rows.size());
    return std::nullopt;
}

void BatchSession::preview(const ListReading &reading)
{
    m_axis = {};
    m_exportedUpTo = 0ms;
    m_model.setList(reading.list, Phase::Preview);
    Q_EMIT progressed({}, tr("%1. Nothing was sent.").arg(reading.shape.describe()));
    Q_EMIT runningChanged();
}

QList<qsizetype> BatchSession::rowsNotPassed() const
{
    QList<qsizetype> rows;
    for (qsizetype row = 0; row < m_model.rowCount(); ++row) {
        if (const ReportRow *done = m_model.table().finished(row); done && !passed(done->verdict))
            rows.append(row);
    }
    return rows;
}

QStringList BatchSession::hints() const
{
    const Tally &tally = m_model.tally();
    if (tally.unsavedBodies() > 0)
        return {tally.describeUnsavedBodies()};
    if (const qsizetype left = tally.count(Verdict::Unchecked); left > 0) {
        return {counted(left, tr("%1 row is unchecked. “Fetch again” finishes the batch."),
                        tr("%1 rows are unchecked. “Fetch again” finishes the batch."))};
    }
    return tally.hints(m_options, m_reading.shape, Naming::Labels);
}

std::optional<Problem> BatchSession::start(const ListReading &reading, const QList<qsizetype> &rows,
                                           const Settings &settings)
{
    auto options = toFetchOptions(settings, Naming::Labels);
    if (!options)
        return options.problem();
    if (auto problem = fitToList(*options, settings, reading.shape, Naming::Labels))
        return problem;
    options->keptBodyBytes = keptBodyBytes;
    QElapsedTimer clock;
    clock.start();
    if (const auto refusal = m_fetcher.start(reading.urls, *options, rows))
        return Problem{refusal->message};
    m_clock = clock;
    m_options = *options;
    return std::nullopt;
}

void BatchSession::beginRun(qsizetype rows)
{
    m_runStart = m_axis.now;
    m_axis.deadline =
        m_options.batchTimeout > 0ms ? std::optional(m_runStart + m_options.batchTimeout) : std::nullopt;
    m_progress = {.total = rows};
    m_progressText = {};
    m_ticker.start();
    tick();
    Q_EMIT runningChanged();
}

void BatchSession::advanceClock()
{
    m_axis.now = m_runStart + std::chrono::milliseconds(m_clock.elapsed());
    m_model.setTimeAxis(m_axis);
}

void BatchSession::tick()
{
    advanceClock();
    Q_EMIT progressed(m_progress, m_progressText.describe(m_progress, m_axis.now - m_runStart));
}

void BatchSession::finish()
{
    m_ticker.stop();
    advanceClock();
    m_model.flush();
    Q_EMIT progressed(m_progress, m_model.tally().summary(m_axis.now));
    Q_EMIT runningChanged();
    Q_EMIT finished();
}

} // namespace batchfetch::ui
