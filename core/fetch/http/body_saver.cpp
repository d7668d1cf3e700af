#include "fetch/http/body_saver.h"

namespace batchfetch {

/// With the queue's jobs, which alone make, use and destroy the file.
struct BodySaver::Shared {
    std::optional<BodyFile> file;
    Fallible<QString> path = QString();
};

BodySaver::BodySaver(WorkQueue &disk, const QString &path, std::function<void()> onWritten)
    : m_disk(disk), m_shared(std::make_shared<Shared>()),
      m_feed(
          disk, [shared = m_shared](QByteArrayView data) { shared->file->write(data); }, std::move(onWritten))
{
    m_disk.post(0, [shared = m_shared, path] { shared->file.emplace(path); });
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
    m_feed.drop();
    m_disk.post(
        0, [shared = m_shared] { shared->file.reset(); }, std::move(done));
}

} // namespace batchfetch
