#include "fetch/http/work_queue.h"

#include "system/threads.h"

namespace batchfetch {

WorkQueue::WorkQueue(const QString &threadName, QObject *parent) : QObject(parent), m_worker(this)
{
    m_worker.setObjectName(threadName);
    m_worker.setMaxThreadCount(1);
    m_worker.setExpiryTimeout(-1); // there may be no room for another
}

void WorkQueue::post(qint64 bytes, std::function<void()> job, std::function<void()> then)
{
    m_waitingBytes += bytes;
    const auto finish = [this, bytes, then = std::move(then)] {
        const bool wasFull = isFull();
        m_waitingBytes -= bytes;
        if (then)
            then();
        if (wasFull && !isFull())
            Q_EMIT hasRoom();
    };
    const auto work = [this, job = std::move(job), finish] {
        job();
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    };
    if (!m_hasThread.has_value())
        m_hasThread = startableThreads(1) > 0;
    *m_hasThread ? m_worker.start(work) : work();
}

bool WorkQueue::isFull() const
{
    // Only bodies that inflate enormously come near it.
    constexpr qint64 mostWaitingBytes = qint64{96} * 1024 * 1024;
    return m_waitingBytes >= mostWaitingBytes;
}

} // namespace batchfetch
