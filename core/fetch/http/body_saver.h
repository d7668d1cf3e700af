#pragma once

#include "fetch/http/body_feed.h"
#include "fetch/http/body_file.h"

#include <memory>

namespace batchfetch {

/// A BodyFile as the pool's thread uses it: every call returns at once, and the WorkQueue does the work.
/// It must be ended with commit() or discard(), and live until that is done.
class BodySaver {
public:
    /// See BodyFeed for `onWritten`.
    BodySaver(WorkQueue &disk, const QString &path, std::function<void()> onWritten);
    Q_DISABLE_COPY_MOVE(BodySaver)

    void write(QByteArrayView data) { m_feed.send(data); }
    [[nodiscard]] bool isBehind() const { return m_feed.isBehind(); }
    /// `done` gets the file's path, or why there is none.
    void commit(std::function<void(const Fallible<QString> &)> done);
    /// Drops the writes that still wait. `done` is called once nothing of it is left on the disk.
    void discard(std::function<void()> done);

private:
    struct Shared;

    WorkQueue &m_disk;
    std::shared_ptr<Shared> m_shared;
    BodyFeed m_feed;
};

} // namespace batchfetch
