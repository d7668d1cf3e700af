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
    // Qt hangs on a thread that does not start, and aborts the process if one finds no file descriptor.
    const Machine machine;
    if (!m_hasThread && machine.hasRoomForThread() &&
        (m_threadsToSpare == 0 || machine.threadsLeft(m_threadsToSpare + 1) > m_threadsToSpare))
        m_hasThread = true;
    return m_hasThread;
}

} // namespace batchfetch
