#pragma once

#include <QThreadPool>

#include <atomic>
#include <chrono>
#include <functional>

namespace batchfetch {

/// Runs jobs one after another, in the order given, on one thread of its own. The thread starts with the
/// first job. If the system has no room for it, every job runs in the thread that posts it instead.
///
/// It may be used from any thread but its own. Destruction waits for all jobs.
class SerialQueue {
public:
    /// For a thread that a program could do without. The pool, a lane, a DNS lookup, the store and the disk
    /// need theirs first.
    static constexpr int optionalThread = 7;

    /// The thread is started only if `threadsToSpare` more could be started after it.
    explicit SerialQueue(const QString &threadName, int threadsToSpare = 0);

    void post(std::function<void()> job);
    /// Calls `then` from the event loop of `context` once the job has run. `context` must outlive the job.
    void post(std::function<void()> job, QObject *context, std::function<void()> then);
    /// Blocks until the jobs that have been posted so far have run.
    void wait();

    /// Whether jobs run on the queue's own thread. After a false, a later call may still find room.
    [[nodiscard]] bool hasThread();

private:
    const int m_threadsToSpare;
    std::atomic<bool> m_hasThread = false;
    std::atomic<std::chrono::steady_clock::time_point> m_nextProbe{};
    QThreadPool m_pool;
};

} // namespace batchfetch
