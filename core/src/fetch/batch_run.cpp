#include "fetch/batch_run.h"

#include "fetch/retry_policy.h"
#include "support/text.h"
#include "url/password.h"

#include <QRandomGenerator>

namespace batchfetch {

using namespace std::chrono_literals;

BatchRun::BatchRun(BatchOrder order) : m_order(std::move(order))
{
    for (QTimer *timer : {&m_deadline, &m_wake}) {
        timer->setSingleShot(true);
        timer->setTimerType(Qt::PreciseTimer);
    }
    m_wake.callOnTimeout(this, &BatchRun::changed);
    m_deadline.callOnTimeout(this, [this] { stop(Outcome::BatchTimeout); });
    if (options().batchTimeout > 0ms)
        m_deadline.start(std::max(0ms, options().batchTimeout - now()));
}

bool BatchRun::wantsLane()
{
    const bool overdue = options().batchTimeout > 0ms && now() >= options().batchTimeout;
    if (m_stoppedWith || overdue || m_order.mailbox->isCancelled())
        return false;
    m_order.scheduler.advanceTo(now());
    return m_order.scheduler.canStart();
}

void BatchRun::startAttempt(int row, Lane &lane)
{
    const QString &typed = m_order.urls.at(row);
    const auto earlier = m_awaitingRetry.extract(row);
    FetchResult result;
    result.index = row;
    result.url = displayUrl(typed);
    result.attempts = earlier ? earlier.mapped().attempts + 1 : 1;
    result.startedAt = now();
    m_order.mailbox->post(AttemptStarted{row, result.startedAt});

    auto *transfer =
        new Transfer(lane, m_order.plan, *parseUrl(typed), std::move(result),
                     [this, &lane](FetchResult ended) { onAttemptEnded(std::move(ended), &lane); });
    transfer->setParent(this);
    m_transfers.emplace(row, transfer);
}

bool BatchRun::publish()
{
    if (scheduler().isDone() || (m_stoppedWith && m_transfers.empty())) {
        m_deadline.stop();
        m_wake.stop();
        m_order.mailbox->close(m_stoppedWith.value_or(Outcome::Cancelled));
        return false;
    }
    if (const auto wake = scheduler().nextWake())
        m_wake.start(std::max(0ms, *wake - now()));
    m_order.mailbox->setActivity(scheduler().active(), scheduler().wait());
    return true;
}

void BatchRun::stop(Outcome outcome)
{
    if (m_stoppedWith)
        return;
    m_stoppedWith = outcome;
    for (auto &[row, lastAttempt] : std::exchange(m_awaitingRetry, {}))
        m_order.mailbox->post(std::move(lastAttempt));
    while (!m_transfers.empty())
        m_transfers.begin()->second->stop(outcome);
    Q_EMIT changed();
}

void BatchRun::onAttemptEnded(FetchResult result, Lane *lane)
{
    const auto row = static_cast<int>(result.index);
    m_transfers.extract(row).mapped()->deleteLater();
    m_order.scheduler.finish(row, result.outcome != Outcome::Timeout);
    if (scheduleRetry(result)) {
        m_awaitingRetry.emplace(row, std::move(result));
        m_order.mailbox->post(RetryScheduled{row});
    } else {
        m_order.mailbox->post(std::move(result));
    }
    Q_EMIT laneFreed(lane);
    if (!m_stoppedWith)
        Q_EMIT changed();
}

bool BatchRun::scheduleRetry(FetchResult &result)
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
        m_order.scheduler.pauseHost(scheduler().hostOf(row), now() + *asked + 1ms);
    if (result.attempts > options().retries)
        return false;
    const auto wait =
        asked > 0ms ? 0ms : backoff(result.attempts, QRandomGenerator::global()->generateDouble());
    m_order.scheduler.retryAt(row, now() + wait);
    return true;
}

} // namespace batchfetch
