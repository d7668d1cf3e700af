#include "http/body_saver.h"

#include <atomic>

namespace batchfetch {

/// With the queue's jobs, which alone make, use and destroy the file.
struct BodySaver::Shared {
    std::optional<BodyFile> file;
    Fallible<QString> path = QString();
    std::atomic<bool> discarded = false;
};

BodySaver::BodySaver(DiskQueue &disk, const QString &path, std::function<void()> onWritten)
    : m_disk(disk), m_shared(std::make_shared<Shared>()), m_onWritten(std::move(onWritten))
{
    m_disk.post(0, [shared = m_shared, path] { shared->file.emplace(path); });
}

void BodySaver::write(QByteArrayView data)
{
    m_waitingBytes += data.size();
    m_disk.post(
        data.size(),
        [shared = m_shared, bytes = data.toByteArray()] {
            if (!shared->discarded)
                shared->file->write(bytes);
        },
        [this, size = data.size()] {
            m_waitingBytes -= size;
            m_onWritten();
        });
}

bool BodySaver::isBehind() const
{
    constexpr qint64 share = qint64{256} * 1024;
    return m_waitingBytes >= share || m_disk.isFull();
}

void BodySaver::commit(std::function<void(const Fallible<QString> &)> done)
{
    m_disk.post(
        0,
        [shared = m_shared] {
            shared->path = shared->file->commit();
            shared->file.reset();
        },
        [shared = m_shared, done = std::move(done)] { done(shared->path); });
}

void BodySaver::discard(std::function<void()> done)
{
    m_shared->discarded = true;
    m_disk.post(
        0, [shared = m_shared] { shared->file.reset(); }, std::move(done));
}

} // namespace batchfetch
