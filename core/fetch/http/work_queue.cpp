#include "fetch/http/work_queue.h"

namespace batchfetch {

WorkQueue::WorkQueue(const QString &threadName, QObject *parent) : QObject(parent), m_jobs(threadName) {}

void WorkQueue::post(qint64 bytes, std::function<void()> job, std::function<void()> then)
{
    m_waitingBytes += bytes;
    m_jobs.post(std::move(job), this, [this, bytes, then = std::move(then)] {
        const bool wasFull = isFull();
        m_waitingBytes -= bytes;
        if (then)
            then();
        if (wasFull && !isFull())
            Q_EMIT hasRoom();
    });
}

bool WorkQueue::isFull() const
{
    // Only bodies with an extreme compression ratio come near this limit.
    constexpr qint64 maxWaitingBytes = qint64{96} * 1024 * 1024;
    return m_waitingBytes >= maxWaitingBytes;
}

BodyFeed::BodyFeed(WorkQueue &queue, std::function<void()> onRoom)
    : m_queue(queue), m_onRoom(std::move(onRoom))
{
    connect(&queue, &WorkQueue::hasRoom, this, m_onRoom);
}

void BodyFeed::send(qint64 bytes, std::function<void()> job)
{
    m_waitingBytes += bytes;
    // The callback is copied because it may destroy this object.
    const auto then = [this, bytes, onRoom = m_onRoom] {
        m_waitingBytes -= bytes;
        onRoom();
    };
    post(std::move(job), then, bytes);
}

void BodyFeed::post(std::function<void()> job, std::function<void()> then, qint64 bytes)
{
    const auto unlessCancelled = [this](std::function<void()> call) {
        return [isCancelled = m_isCancelled, call = std::move(call)] {
            if (!*isCancelled)
                call();
        };
    };
    m_queue.post(bytes, unlessCancelled(std::move(job)), unlessCancelled(std::move(then)));
}

bool BodyFeed::isBehind() const
{
    constexpr qint64 share = qint64{256} * 1024;
    return m_waitingBytes >= share || m_queue.isFull();
}

void BodyFeed::cancel()
{
    *std::exchange(m_isCancelled, std::make_shared<std::atomic<bool>>(false)) = true;
    m_waitingBytes = 0;
}

} // namespace batchfetch
