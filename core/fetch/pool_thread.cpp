#include "fetch/pool_thread.h"

#include "fetch/dispatcher.h"
#include "system/threads.h"

namespace batchfetch {

PoolThread::~PoolThread()
{
    if (m_thread) {
        m_thread->quit();
        m_thread->wait();
    }
}

bool PoolThread::start()
{
    const std::lock_guard lock(m_starting);
    if (m_thread)
        return true;
    if (!m_machine->hasRoomForThread())
        return false;
    m_thread = std::make_unique<QThread>();
    m_thread->setObjectName(QStringLiteral("BatchFetch pool"));
    m_dispatcher = new Dispatcher(m_capacity, m_machine);
    m_dispatcher->moveToThread(m_thread.get());
    QObject::connect(m_thread.get(), &QThread::started, m_dispatcher, favourThroughput);
    QObject::connect(m_thread.get(), &QThread::finished, m_dispatcher, &QObject::deleteLater);
    // The pool may outlive the thread that happened to use it first.
    m_thread->moveToThread(nullptr);
    m_thread->start();
    return true;
}

bool PoolThread::submit(SubmittedBatch batch)
{
    if (!start())
        return false;
    QMetaObject::invokeMethod(
        m_dispatcher,
        [this, shared = std::make_shared<SubmittedBatch>(std::move(batch))] {
            m_dispatcher->add(std::move(*shared));
        },
        Qt::QueuedConnection);
    return true;
}

void PoolThread::change(std::shared_ptr<Mailbox> mailbox, std::function<void(ScheduledBatch &)> change)
{
    QMetaObject::invokeMethod(
        m_dispatcher,
        [this, mailbox = std::move(mailbox), change = std::move(change)] {
            if (ScheduledBatch *batch = m_dispatcher->batchOf(mailbox.get()))
                change(*batch);
        },
        Qt::QueuedConnection);
}

void PoolThread::wake()
{
    QMetaObject::invokeMethod(
        m_dispatcher, [this] { m_dispatcher->dispatch(); }, Qt::QueuedConnection);
}

FetchPool::FetchPool(int capacity) : m_thread(std::make_shared<PoolThread>(capacity)) {}

FetchPool::~FetchPool() = default;

int FetchPool::capacity() const
{
    return m_thread->capacity();
}

} // namespace batchfetch
