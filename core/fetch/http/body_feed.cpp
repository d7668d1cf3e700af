#include "fetch/http/body_feed.h"

#include <atomic>

namespace batchfetch {

struct BodyFeed::Shared {
    std::function<void(QByteArrayView)> take;
    std::atomic<bool> dropped = false;
};

BodyFeed::BodyFeed(WorkQueue &queue, std::function<void(QByteArrayView)> take, std::function<void()> onTaken)
    : m_queue(queue), m_shared(std::make_shared<Shared>()), m_onTaken(std::move(onTaken))
{
    m_shared->take = std::move(take);
}

void BodyFeed::send(QByteArrayView data)
{
    m_waitingBytes += data.size();
    post(
        data.size(), [shared = m_shared, bytes = data.toByteArray()] { shared->take(bytes); },
        [this, size = data.size()] {
            m_waitingBytes -= size;
            m_onTaken();
        });
}

bool BodyFeed::isBehind() const
{
    constexpr qint64 share = qint64{256} * 1024;
    return m_waitingBytes >= share || m_queue.isFull();
}

void BodyFeed::post(qint64 bytes, std::function<void()> job, std::function<void()> then)
{
    const auto unlessDropped = [this](std::function<void()> call) {
        return [shared = m_shared, call = std::move(call)] {
            if (!shared->dropped)
                call();
        };
    };
    m_queue.post(bytes, unlessDropped(std::move(job)), unlessDropped(std::move(then)));
}

void BodyFeed::drop()
{
    m_shared->dropped = true;
}

} // namespace batchfetch
