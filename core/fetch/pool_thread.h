#pragma once

#include "system/machine.h"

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
    /// For tests, before the first batch.
    void setMachine(std::shared_ptr<const Machine> machine) { m_machine = std::move(machine); }
    /// False if the computer has no room for the thread.
    bool submit(SubmittedBatch batch);
    void cancel(std::shared_ptr<Mailbox> mailbox);
    /// After a batch's pause has ended.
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
