#include "runs/batch/checked_batch.h"

#include "base/text.h"
#include "base/url/password.h"
#include "runs/batch/row_rules.h"
#include "runs/run_rows.h"

#include <QPointer>

namespace batchfetch {
namespace {

std::function<Provenance(qsizetype)> provenanceIn(const std::shared_ptr<const RunList> &list)
{
    if (list->sitemaps.isEmpty())
        return {};
    const QSet<QString> publicSitemaps(list->publicSitemaps.begin(), list->publicSitemaps.end());
    return [list, publicSitemaps](qsizetype index) {
        const QString source = list->sources.value(list->rows[index].source);
        return Provenance{!startsWithHttp(source), publicSitemaps.contains(source)};
    };
}

RowRecord skippedRecord(qsizetype index, const QString &url, const Skips::Reason &reason)
{
    RowRecord record{{}, {reason.cause.info().verdict, reason.message}, {}, {}, reason.cause};
    record.facts.index = index;
    record.facts.url = displayUrl(url);
    record.facts.outcome = reason.cause == "non-web" ? Outcome::InvalidUrl : Outcome::Cancelled;
    return record;
}

} // namespace

CheckedBatch::CheckedBatch(const PreparedBatch &batch, std::shared_ptr<PoolThread> pool)
    : m_list(batch.rows.data().list), m_skips(batch.skips),
      m_checker(batch.settings.checks,
                [list = m_list, listWide = batch.settings.checks.expected](qsizetype index) {
                    return expectationsOf(*list, index, listWide);
                }),
      m_spec{.urls = m_list->urlSource(),
             .options = batch.settings.options,
             .indexes = QList<qsizetype>(),
             .coversList = batch.indexes.size() == m_list->rows.size(),
             .hosts = m_list->hosts,
             .inspector = m_checker.makeInspector(),
             .plan = {.asBrowser = batch.settings.checks.inspects,
                      .isCapChosen = batch.settings.typed.contains(QStringLiteral("max-bytes")),
                      .sitemaps = m_list->sitemaps},
             .provenanceOf = provenanceIn(m_list)},
      m_fetcher(std::move(pool), this)
{
    for (const qsizetype index : batch.indexes)
        (m_skips->reasonFor(index) ? m_skippedRows : *m_spec.indexes).append(index);
    connect(&m_fetcher, &AsyncBatch::attemptStarted, this, &CheckedBatch::attemptStarted);
    connect(&m_fetcher, &AsyncBatch::retryScheduled, this, &CheckedBatch::retryScheduled);
    connect(&m_fetcher, &AsyncBatch::noticed, this, &CheckedBatch::noticed);
    connect(&m_fetcher, &AsyncBatch::resultReady, this, &CheckedBatch::onResult);
    connect(&m_fetcher, &AsyncBatch::followUpReady, this,
            [this](const InspectedResult &result) { emitRecords(m_checker.checkFollowUp(result)); });
    connect(&m_fetcher, &AsyncBatch::progressChanged, this, [this](const Progress &progress) {
        m_fetchProgress = progress;
        emitProgress();
    });
    connect(&m_fetcher, &AsyncBatch::finished, this, &CheckedBatch::finishIfDone);
    m_skipTimer.callOnTimeout(this, &CheckedBatch::emitSkippedRows);
}

std::optional<Refusal> CheckedBatch::start()
{
    m_fetchProgress.total = m_spec.indexes->size();
    if (auto refusal = m_spec.indexes->isEmpty() ? std::nullopt : m_fetcher.start(std::move(m_spec)))
        return refusal;
    m_skipTimer.start(0);
    return std::nullopt;
}

void CheckedBatch::setPaused(bool paused)
{
    m_fetcher.setPaused(paused);
    if (m_skippedDone < m_skippedRows.size())
        paused ? m_skipTimer.stop() : m_skipTimer.start(0);
}

void CheckedBatch::onResult(const InspectedResult &result)
{
    if (result.cause == Cause::Stopped && result.attempts == 0)
        Q_EMIT rowNotStarted(result.index, result.outcome);
    else
        emitRecords(m_checker.checkRow(result));
}

void CheckedBatch::emitRecords(const QList<RowRecord> &records)
{
    for (const RowRecord &record : records)
        Q_EMIT recordReady(record);
}

/// Skipped rows are emitted in groups, so that a million of them can be paused and do not block the event
/// loop.
void CheckedBatch::emitSkippedRows()
{
    const qsizetype end = std::min(m_skippedRows.size(), m_skippedDone + RunRows::rowsPerRead);
    while (m_skippedDone < end && m_skipTimer.isActive()) {
        const qsizetype index = m_skippedRows[m_skippedDone++];
        Q_EMIT recordReady(skippedRecord(index, m_list->rows[index].url, *m_skips->reasonFor(index)));
    }
    if (m_skippedDone == m_skippedRows.size())
        m_skipTimer.stop();
    const QPointer self(this);
    emitProgress();
    if (self)
        finishIfDone();
}

void CheckedBatch::emitProgress()
{
    Q_EMIT progressChanged({m_fetchProgress.total + m_skippedRows.size(),
                            m_fetchProgress.done + m_skippedDone, m_fetchProgress.active,
                            m_fetchProgress.wait});
}

void CheckedBatch::finishIfDone()
{
    if (m_fetcher.isRunning() || m_skippedDone < m_skippedRows.size())
        return;
    m_skipTimer.stop();
    emitRecords(m_checker.takeWaitingRows());
    Q_EMIT finished();
}

} // namespace batchfetch
