#include "system/serial_queue.h"

#include "system/machine.h"

#include <future>

namespace batchfetch {

SerialQueue::SerialQueue(const QString &threadName, int threadsToSpare) : m_threadsToSpare(threadsToSpare)
{
    m_pool.setObjectName(threadName);
    m_pool.setMaxThreadCount(1);
    // The thread is kept, since there may be no room for another, and a database connection belongs to it.
    m_pool.setExpiryTimeout(-1);
}

void SerialQueue::post(std::function<void()> job)
{
    if (hasThread())
        m_pool.start(std::move(job));
    else
        job();
}

void SerialQueue::post(std::function<void()> job, QObject *context, std::function<void()> then)
{
    post([job = std::move(job), context, then = std::move(then)] {
        job();
        QMetaObject::invokeMethod(context, then, Qt::QueuedConnection);
    });
}

void SerialQueue::wait()
{
    if (!m_hasThread)
        return;
    // QThreadPool::waitForDone() would end the thread.
    const auto reached = std::make_shared<std::promise<void>>();
    auto future = reached->get_future();
    m_pool.start([reached] { reached->set_value(); });
    future.wait();
}

bool SerialQueue::hasThread()
{
    const auto now = std::chrono::steady_clock::now();
    if (m_hasThread || now < m_nextProbe.load())
        return m_hasThread;
    // Probing starts threads, which would cost more than most jobs if every post() did it.
    const Machine machine;
    if (machine.hasRoomForThread() &&
        (m_threadsToSpare == 0 || machine.threadsLeft(m_threadsToSpare + 1) > m_threadsToSpare))
        m_hasThread = true;
    else
        m_nextProbe = now + std::chrono::seconds(1);
    return m_hasThread;
}

} // namespace batchfetch
