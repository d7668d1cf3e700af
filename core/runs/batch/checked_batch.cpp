#include "runs/batch/checked_batch.h"

#include "base/masking.h"
#include "base/text.h"
#include "checks/browser/browser_visitor.h"
#include "runs/batch/row_rules.h"
#include "runs/links/link_follower.h"
#include "runs/run_rows.h"

#include <QPointer>

namespace batchfetch {
namespace {

std::function<Provenance(qsizetype)> provenanceIn(const std::shared_ptr<const RunList> &list)
{
    if (list->sitemaps.isEmpty())
        return {};
    return [list](qsizetype index) { return provenanceOf(*list, index); };
}

} // namespace

CheckedBatch::CheckedBatch(const PreparedBatch &batch, RunRows &rows, std::shared_ptr<PoolThread> pool)
    : m_list(batch.rows.data().list), m_skips(batch.skips), m_notice(batch.settings.notice),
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
                      .stopsInLargeFiles = true,
                      .namedAddresses =
                          hasSecrets(batch.settings.options) ? m_list->namedAddresses() : QStringList()},
             .provenanceOf = provenanceIn(m_list),
             .isOpen = m_list->linkRules.findsLinks() || batch.settings.checks.usesBrowser(),
             .perAddedHost = batch.settings.perAddedHost,
             .makeVisitor = browserVisitorFor(batch.settings.checks)},
      m_fetcher(std::move(pool), this), m_isInputOpen(m_spec.isOpen)
{
    for (const qsizetype index : batch.indexes) {
        if (!m_list->linkRules.isFound(index))
            (m_skips->reasonFor(index) ? m_skippedRows : *m_spec.indexes).append(index);
    }
    connect(&m_fetcher, &AsyncBatch::attemptStarted, this, &CheckedBatch::attemptStarted);
    connect(&m_fetcher, &AsyncBatch::retryScheduled, this, &CheckedBatch::retryScheduled);
    connect(&m_fetcher, &AsyncBatch::noticed, this, &CheckedBatch::noticed);
    connect(&m_fetcher, &AsyncBatch::resultReady, this, &CheckedBatch::onResult);
    connect(&m_fetcher, &AsyncBatch::followUpReady, this,
            [this](const InspectedResult &result) { onChecked(m_checker.checkFollowUp(result)); });
    connect(&m_fetcher, &AsyncBatch::visitReady, this,
            [this](const VisitResult &result) { onChecked(m_visits->check(result)); });
    connect(&m_fetcher, &AsyncBatch::progressChanged, this, [this](const Progress &progress) {
        m_progress.active = progress.active;
        m_progress.wait = progress.wait;
        emitProgress();
    });
    connect(&m_fetcher, &AsyncBatch::finished, this, &CheckedBatch::onFetcherFinished);
    m_skipTimer.callOnTimeout(this, &CheckedBatch::emitSkippedRows);
    m_progress.total = batch.indexes.size();
    if (m_list->linkRules.findsLinks())
        followLinks(batch, rows);
    if (batch.settings.checks.usesBrowser())
        m_visits.emplace(batch.settings.checks, rows, m_checker, m_fetcher);
}

CheckedBatch::~CheckedBatch() = default;

void CheckedBatch::followLinks(const PreparedBatch &batch, RunRows &rows)
{
    m_follower = std::make_unique<LinkFollower>(batch, rows, m_fetcher);
    const LinkFollower *follower = m_follower.get();
    connect(&m_fetcher, &AsyncBatch::followUpReady, follower, &LinkFollower::onFollowUp);
    connect(follower, &LinkFollower::rowsAdded, this, [this](qsizetype count) { m_progress.total += count; });
    connect(follower, &LinkFollower::recordReady, this,
            [this](const RowRecord &record) { onChecked({record}); });
    connect(follower, &LinkFollower::rowNotStarted, this, &CheckedBatch::emitNotStarted);
    connect(follower, &LinkFollower::noticed, this, &CheckedBatch::noticed);
    connect(follower, &LinkFollower::worked, this, &CheckedBatch::emitProgressAndFinish);
}

std::optional<Refusal> CheckedBatch::start()
{
    if (auto refusal =
            m_spec.indexes->isEmpty() && !m_follower ? std::nullopt : m_fetcher.start(std::move(m_spec)))
        return refusal;
    if (!m_notice.isEmpty())
        QTimer::singleShot(0, this, [this] { Q_EMIT noticed(m_notice); });
    m_skipTimer.start(0);
    if (m_follower)
        m_follower->wake();
    return std::nullopt;
}

void CheckedBatch::cancel()
{
    m_isCancelled = true;
    m_fetcher.cancel();
}

void CheckedBatch::setPaused(bool paused)
{
    m_fetcher.setPaused(paused);
    if (m_follower)
        m_follower->setPaused(paused);
    if (m_skippedDone < m_skippedRows.size())
        paused ? m_skipTimer.stop() : m_skipTimer.start(0);
}

std::optional<Problem> CheckedBatch::failure() const
{
    return m_follower ? m_follower->failure() : std::nullopt;
}

void CheckedBatch::onResult(const InspectedResult &result)
{
    if (result.missedRetry && judge(result).verdict == Verdict::Unsure)
        m_hasMissedRetries = true;
    if (result.cause == Cause::Stopped && result.attempts == 0)
        emitNotStarted(result.index, result.outcome);
    else
        onChecked(m_checker.checkRow(result));
}

void CheckedBatch::onChecked(const QList<RowRecord> &records)
{
    for (const RowRecord &record : records) {
        if (!m_visits)
            emitRecord(record);
        else if (const auto last = m_visits->take(record))
            emitRecord(*last);
        else
            Q_EMIT retryScheduled(record.facts.index);
    }
}

void CheckedBatch::emitRecord(const RowRecord &record)
{
    Q_EMIT recordReady(record);
    noteDone(record.facts.index);
}

void CheckedBatch::emitNotStarted(qsizetype index, Outcome stop)
{
    Q_EMIT rowNotStarted(index, stop);
    noteDone(index);
}

void CheckedBatch::noteDone(qsizetype index)
{
    ++m_progress.done;
    if (m_follower)
        m_follower->wake(index);
}

/// Skipped rows are emitted in groups, so that a million of them can be paused and do not block the event
/// loop.
void CheckedBatch::emitSkippedRows()
{
    const qsizetype end = std::min(m_skippedRows.size(), m_skippedDone + RunRows::rowsPerRead);
    while (m_skippedDone < end && m_skipTimer.isActive()) {
        const qsizetype index = m_skippedRows[m_skippedDone++];
        emitRecord(m_skips->reasonFor(index)->recordFor(index, m_list->rows[index].url));
    }
    if (m_skippedDone == m_skippedRows.size())
        m_skipTimer.stop();
    emitProgressAndFinish();
}

void CheckedBatch::onFetcherFinished()
{
    onChecked(m_checker.takeWaitingRows());
    for (const RowRecord &record : m_visits ? m_visits->takeWaitingRows() : QList<RowRecord>())
        emitRecord(record);
    if (m_follower)
        m_follower->onFetcherFinished(m_isCancelled || failure() ? Outcome::Cancelled
                                                                 : Outcome::BatchTimeout);
    finishIfDone();
}

void CheckedBatch::emitProgress()
{
    // Until a row has its record, it may yet need a visit.
    if (m_isInputOpen && (!m_follower || m_follower->hasAddedAll()) &&
        (!m_visits || m_progress.done == m_progress.total)) {
        m_isInputOpen = false;
        m_fetcher.closeInput();
    }
    Q_EMIT progressChanged(Progress(m_progress));
}

void CheckedBatch::emitProgressAndFinish()
{
    const QPointer self(this);
    emitProgress();
    if (self)
        finishIfDone();
}

void CheckedBatch::finishIfDone()
{
    if (m_fetcher.isRunning() || m_skippedDone < m_skippedRows.size() ||
        (m_follower && !m_follower->isFinished()))
        return;
    m_skipTimer.stop();
    Q_EMIT finished();
}

} // namespace batchfetch
