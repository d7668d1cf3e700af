#include "pool/scheduled_batch.h"

#include "pool/retry_policy.h"
#include "support/logging.h"
#include "support/text.h"
#include "url/password.h"

#include <QRandomGenerator>

namespace batchfetch {

using namespace std::chrono_literals;

ScheduledBatch::ScheduledBatch(SubmittedBatch batch, DiskQueue &disk)
    : m_batch(std::move(batch)), m_disk(disk)
{
    for (QTimer *timer : {&m_deadline, &m_wake}) {
        timer->setSingleShot(true);
        timer->setTimerType(Qt::PreciseTimer);
    }
    m_wake.callOnTimeout(this, &ScheduledBatch::changed);
    m_deadline.callOnTimeout(this, [this] { stop(Outcome::BatchTimeout); });
    if (options().batchTimeout > 0ms)
        m_deadline.start(std::max(0ms, options().batchTimeout - now()));
}

bool ScheduledBatch::wantsLane()
{
    const bool overdue = options().batchTimeout > 0ms && now() >= options().batchTimeout;
    if (m_stoppedWith || overdue || m_batch.mailbox->isCancelled())
        return false;
    m_batch.scheduler.advanceTo(now());
    return !m_batch.mailbox->isPaused() && m_batch.scheduler.canStart();
}

void ScheduledBatch::startAttempt(int row, Lane &lane)
{
    const QString &typed = m_batch.urls.at(row);
    const auto earlier = m_awaitingRetry.extract(row);
    FetchResult result;
    result.index = row;
    result.url = displayUrl(typed);
    result.attempts = earlier ? earlier.mapped().attempts + 1 : 1;
    result.startedAt = now();
    if (earlier)
        result.bodyFile = earlier.mapped().bodyFile;
    m_batch.mailbox->post(AttemptStarted{row, result.startedAt});
    qCDebug(poolLog) << "row" << row + 1 << "starts attempt" << result.attempts << "at"
                     << result.startedAt.count() << "ms, with" << scheduler().active() << "in flight";

    auto *transfer =
        new Transfer(lane, m_disk, m_batch.plan, *parseUrl(typed), std::move(result),
                     [this, &lane](FetchResult ended) { onAttemptEnded(std::move(ended), &lane); });
    transfer->setParent(this);
    m_transfers.emplace(row, transfer);
    Q_ASSERT(std::ssize(m_transfers) == scheduler().active());
}

bool ScheduledBatch::publish()
{
    if (scheduler().isDone() || (m_stoppedWith && m_transfers.empty())) {
        Q_ASSERT(m_transfers.empty() && m_awaitingRetry.empty());
        qCDebug(poolLog) << "the batch is over after" << now().count() << "ms";
        m_deadline.stop();
        m_wake.stop();
        m_batch.mailbox->close(m_stoppedWith.value_or(Outcome::Cancelled));
        return false;
    }
    if (const auto wake = scheduler().nextWake())
        m_wake.start(std::max(0ms, *wake - now()));
    m_batch.mailbox->setActivity(scheduler().active(), scheduler().wait());
    return true;
}

void ScheduledBatch::stop(Outcome outcome)
{
    if (m_stoppedWith)
        return;
    m_stoppedWith = outcome;
    qCDebug(poolLog) << "the batch stops:" << outcomeName(outcome);
    for (auto &[row, lastAttempt] : std::exchange(m_awaitingRetry, {}))
        m_batch.mailbox->post(std::move(lastAttempt));
    // A copy, since each may end at once.
    for (const auto &[row, transfer] : std::map(m_transfers))
        transfer->stop(outcome);
    Q_EMIT changed();
}

void ScheduledBatch::onAttemptEnded(FetchResult result, Lane *lane)
{
    const auto row = static_cast<int>(result.index);
    qCDebug(poolLog) << "row" << row + 1 << "ends as" << outcomeName(result.outcome) << "after"
                     << result.duration.count() << "ms and" << result.bytes << "bytes";
    m_transfers.extract(row).mapped()->deleteLater();
    m_batch.scheduler.finish(row, result.outcome != Outcome::Timeout);
    if (scheduleRetry(result)) {
        m_awaitingRetry.emplace(row, std::move(result));
        m_batch.mailbox->post(RetryScheduled{row});
    } else {
        m_batch.mailbox->post(std::move(result));
    }
    Q_EMIT laneFreed(lane);
    Q_EMIT changed();
}

bool ScheduledBatch::scheduleRetry(FetchResult &result)
{
    if (m_stoppedWith || options().retries == 0 || !isWorthRetrying(result))
        return false;
    const auto row = static_cast<int>(result.index);
    const auto asked = retryAfter(result, QDateTime::currentDateTimeUtc());
    if (asked > longestRetryAfter) {
        appendSentence(result.message,
                       Text::tr("The server asks for a wait of %1, so it was not tried again.")
                           .arg(formatSeconds(std::chrono::ceil<std::chrono::seconds>(*asked))));
        return false;
    }
    // The host's other rows wait even when this one has had its last attempt.
    if (asked)
        m_batch.scheduler.pauseHost(scheduler().hostOf(row), now() + *asked + 1ms);
    if (result.attempts > options().retries)
        return false;
    const auto wait =
        asked > 0ms ? 0ms : backoff(result.attempts, QRandomGenerator::global()->generateDouble());
    m_batch.scheduler.retryAt(row, now() + wait);
    qCDebug(poolLog) << "row" << row + 1 << "is tried again in" << std::max(wait, asked.value_or(0ms)).count()
                     << "ms";
    return true;
}

} // namespace batchfetch
