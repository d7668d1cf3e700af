#pragma once

#include "http/body_file.h"
#include "http/disk_queue.h"

#include <memory>

namespace batchfetch {

/// A BodyFile as the pool's thread uses it: every call returns at once, and the DiskQueue does the work.
/// It must be ended with commit() or discard(), and live until that is done.
class BodySaver {
public:
    /// `onWritten` is called after each write has reached the disk.
    BodySaver(DiskQueue &disk, const QString &path, std::function<void()> onWritten);
    Q_DISABLE_COPY_MOVE(BodySaver)

    void write(QByteArrayView data);
    /// No more should be written before the next `onWritten` or DiskQueue::hasRoom(). Each body has a small
    /// share of its own, so that a large one cannot keep the others from the disk.
    [[nodiscard]] bool isBehind() const;
    /// `done` gets the file's path, or why there is none.
    void commit(std::function<void(const Fallible<QString> &)> done);
    /// Drops the writes that still wait. `done` is called once nothing of it is left on the disk.
    void discard(std::function<void()> done);

private:
    struct Shared;

    DiskQueue &m_disk;
    std::shared_ptr<Shared> m_shared;
    std::function<void()> m_onWritten;
    qint64 m_waitingBytes = 0;
};

} // namespace batchfetch
