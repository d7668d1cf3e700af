#pragma once

#include "system/serial_queue.h"

#include <QObject>

#include <memory>

namespace batchfetch {

/// Runs slow work, such as writing files or parsing pages, outside the pool's thread, so that it delays no
/// timer. It counts the memory that the waiting jobs hold. Destruction waits for all jobs.
class WorkQueue : public QObject {
    Q_OBJECT

public:
    explicit WorkQueue(const QString &threadName, QObject *parent = nullptr);

    /// `job` holds `bytes` of memory until it has run. `then` is called afterwards, in this object's thread.
    void post(qint64 bytes, std::function<void()> job, std::function<void()> then = {});
    /// Whether callers should stop posting data until hasRoom() is emitted.
    [[nodiscard]] bool isFull() const;

Q_SIGNALS:
    void hasRoom();

private:
    qint64 m_waitingBytes = 0;
    SerialQueue m_jobs;
};

/// The jobs that one response body has in a WorkQueue. Destruction cancels them.
class BodyFeed : public QObject {
public:
    /// `onRoom` is called whenever isBehind() may have become false.
    BodyFeed(WorkQueue &queue, std::function<void()> onRoom);
    ~BodyFeed() override { *m_isCancelled = true; }
    Q_DISABLE_COPY_MOVE(BodyFeed)

    /// Posts a job that holds `bytes` of the body, and so counts towards isBehind().
    void send(qint64 bytes, std::function<void()> job);
    void post(std::function<void()> job, std::function<void()> then, qint64 bytes = 0);
    /// Whether the caller should stop sending. Each body may use only a small share of the queue, so that a
    /// large body cannot block the others.
    [[nodiscard]] bool isBehind() const;
    /// Drops the jobs and the `then` calls that have been posted but have not run yet.
    void cancel();

private:
    WorkQueue &m_queue;
    std::function<void()> m_onRoom;
    std::shared_ptr<std::atomic<bool>> m_isCancelled = std::make_shared<std::atomic<bool>>(false);
    qint64 m_waitingBytes = 0;
};

} // namespace batchfetch
