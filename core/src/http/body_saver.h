#pragma once

#include "http/body_file.h"
#include "http/disk_queue.h"

#include <memory>

namespace batchfetch {

/// A BodyFile as the pool's thread uses it: every call returns at once, and the DiskQueue does the work.
/// It must be ended with commit() or discard().
class BodySaver {
public:
    BodySaver(DiskQueue &disk, const QString &path);

    void write(QByteArrayView data);
    /// No more should be written before DiskQueue::hasRoom().
    [[nodiscard]] bool isBehind() const { return m_disk.isFull(); }
    /// `done` gets the file's path, or why there is none.
    void commit(std::function<void(const Fallible<QString> &)> done);
    /// `done` is called once nothing of it is left on the disk.
    void discard(std::function<void()> done);

private:
    DiskQueue &m_disk;
    std::shared_ptr<std::optional<BodyFile>> m_file; // made, used and destroyed by the queue's jobs only
};

} // namespace batchfetch
