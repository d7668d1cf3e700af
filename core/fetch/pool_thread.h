#pragma once

#include "system/machine.h"

#include <batchfetch/fetch_pool.h>

#include <QThread>

#include <functional>
#include <memory>
#include <mutex>

namespace batchfetch {

class Dispatcher;
class Mailbox;
class ScheduledBatch;
struct SubmittedBatch;

/// The thread of a FetchPool, which starts with its first batch. This class is safe in any thread.
class PoolThread {
public:
    explicit PoolThread(int capacity) : m_capacity(capacity) {}
    /// Joins the thread, which closes every socket. Every batch must have ended.
    ~PoolThread();
    Q_DISABLE_COPY_MOVE(PoolThread)

    static std::shared_ptr<PoolThread> of(const FetchPool &pool) { return pool.m_thread; }

    [[nodiscard]] int capacity() const { return m_capacity; }
    /// Tests call this before the first batch.
    void setMachine(std::shared_ptr<const Machine> machine) { m_machine = std::move(machine); }
    /// Returns false if the thread could not be started.
    bool submit(SubmittedBatch batch);
    /// Calls `change` on the pool's thread with the batch of that mailbox, unless it is over by then.
    void change(std::shared_ptr<Mailbox> mailbox, std::function<void(ScheduledBatch &)> change);
    /// Call this when a batch is no longer paused.
    void wake();

private:
    bool start();

    const int m_capacity;
    std::shared_ptr<const Machine> m_machine = std::make_shared<Machine>();
    std::mutex m_starting;
    std::unique_ptr<QThread> m_thread;
    Dispatcher *m_dispatcher = nullptr; // deleted by the thread as it ends
};

} // namespace batchfetch
