#pragma once

#include <batchfetch/fetch_pool.h>

#include <QThread>

#include <memory>
#include <mutex>

namespace batchfetch {

class Dispatcher;
class Mailbox;
struct SubmittedBatch;

/// The thread behind a FetchPool, started by its first batch. Safe in any thread.
class PoolThread {
public:
    explicit PoolThread(int capacity) : m_capacity(capacity) {}
    /// Every batch must have ended. Joins the thread, and so closes every socket.
    ~PoolThread();
    Q_DISABLE_COPY_MOVE(PoolThread)

    static std::shared_ptr<PoolThread> of(const FetchPool &pool) { return pool.m_thread; }

    [[nodiscard]] int capacity() const { return m_capacity; }
    void submit(SubmittedBatch batch);
    void cancel(std::shared_ptr<Mailbox> mailbox);
    /// After a batch's pause has ended.
    void wake();

private:
    const int m_capacity;
    std::once_flag m_started;
    std::unique_ptr<QThread> m_thread;
    Dispatcher *m_dispatcher = nullptr; // deleted by the thread as it ends
};

} // namespace batchfetch
