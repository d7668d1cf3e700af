#pragma once

#include "fetch/http/work_queue.h"

#include <memory>

namespace batchfetch {

/// Carries one body, piece by piece, to a WorkQueue's thread. Destruction drops what still waits.
class BodyFeed {
public:
    /// `take` is called with each piece in the queue's thread, and `onTaken` afterwards in this one.
    BodyFeed(WorkQueue &queue, std::function<void(QByteArrayView)> take, std::function<void()> onTaken);
    ~BodyFeed() { drop(); }
    Q_DISABLE_COPY_MOVE(BodyFeed)

    void send(QByteArrayView data);
    /// No more should be sent before the next `onTaken` or WorkQueue::hasRoom(). Each body has a small share
    /// of its own, so that a large one cannot keep the others from the queue.
    [[nodiscard]] bool isBehind() const;
    /// As WorkQueue::post(), behind the pieces, and dropped with them.
    void post(qint64 bytes, std::function<void()> job, std::function<void()> then);
    void drop();

private:
    struct Shared;

    WorkQueue &m_queue;
    std::shared_ptr<Shared> m_shared;
    std::function<void()> m_onTaken;
    qint64 m_waitingBytes = 0;
};

} // namespace batchfetch
