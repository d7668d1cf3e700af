#include "fetch/async_batch.h"

#include <QDeadlineTimer>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// While rows keep coming they are delivered in groups, since waking the caller for each one costs more than
// the row does. No group blocks the caller's event loop for long.
constexpr auto deliveryInterval = 10ms;
constexpr auto maxDeliveryTime = 15ms;

} // namespace

AsyncBatch::AsyncBatch(std::shared_ptr<PoolThread> pool, QObject *parent)
    : QObject(parent), m_pool(std::move(pool))
{
    m_nextDelivery.setSingleShot(true);
    m_nextDelivery.callOnTimeout(this, &AsyncBatch::deliver);
}

std::optional<Refusal> AsyncBatch::start(BatchSpec spec)
{
    Q_ASSERT(thread() == QThread::currentThread());
    if (m_batch)
        return Refusal{Refusal::Reason::AlreadyRunning, tr("This fetcher is still running a batch.")};
    auto batch = std::make_shared<BatchHandle>(
        m_pool, [this] { QMetaObject::invokeMethod(this, &AsyncBatch::deliver, Qt::QueuedConnection); });
    if (auto refusal = batch->start(std::move(spec)))
        return refusal;
    m_batch = std::move(batch);
    m_nextDelivery.start(0);
    return std::nullopt;
}

void AsyncBatch::add(const QList<AddedRequest> &requests)
{
    if (!m_batch || requests.isEmpty())
        return;
    m_batch->add(requests, false);
    // The pool never hears of an invalid URL, so it would not announce that row's result.
    if (!m_nextDelivery.isActive())
        m_nextDelivery.start(0);
}

void AsyncBatch::addVisit(const Visit &visit)
{
    if (m_batch)
        m_batch->addVisit(visit);
}

void AsyncBatch::closeInput()
{
    if (m_batch)
        m_batch->add({}, true);
}

void AsyncBatch::cancel()
{
    if (m_batch)
        m_batch->cancel();
}

void AsyncBatch::setPaused(bool paused)
{
    if (!m_batch || m_batch->isPaused() == paused)
        return;
    m_batch->setPaused(paused);
    if (!paused)
        m_nextDelivery.start(0);
}

void AsyncBatch::deliver()
{
    if (!m_batch || m_batch->isPaused())
        return;
    // Any slot may delete this object, or run an event loop in which the batch finishes.
    const std::weak_ptr<BatchHandle> delivering = m_batch;
    const QDeadlineTimer timeUp(maxDeliveryTime);
    bool delivered = false;
    m_batch->collect();
    while (const auto event = m_batch->next()) {
        delivered = true;
        ++m_openSignals;
        emitSignalFor(*event);
        if (delivering.expired())
            return;
        --m_openSignals;
        if (timeUp.hasExpired() || m_batch->isPaused())
            break;
    }
    Q_EMIT progressChanged(m_batch->progress());
    if (delivering.expired())
        return;

    if (m_batch->isFinished()) {
        // While a signal is open its other slots have yet to run. The call that emitted it finishes the
        // batch.
        if (m_openSignals > 0)
            return;
        m_nextDelivery.stop();
        m_batch.reset();
        Q_EMIT finished();
    } else if (timeUp.hasExpired()) {
        m_nextDelivery.start(0);
    } else if (delivered || !m_batch->mailbox().arm()) {
        m_nextDelivery.start(deliveryInterval);
    }
}

void AsyncBatch::emitSignalFor(const BatchEvent &event)
{
    if (const auto *started = std::get_if<AttemptStarted>(&event))
        Q_EMIT attemptStarted(started->index, started->at);
    else if (const auto *retry = std::get_if<RetryScheduled>(&event))
        Q_EMIT retryScheduled(retry->index);
    else if (const auto *notice = std::get_if<Notice>(&event))
        Q_EMIT noticed(notice->sentence);
    else if (const auto *followUp = std::get_if<FollowUpFinished>(&event))
        Q_EMIT followUpReady(followUp->result);
    else if (const auto *visit = std::get_if<VisitFinished>(&event))
        Q_EMIT visitReady(visit->result);
    else
        Q_EMIT resultReady(std::get<InspectedResult>(event));
}

} // namespace batchfetch
