#pragma once

#include "fetch/http/body_feed.h"
#include "fetch/http/inspector.h"

namespace batchfetch {

/// A ResponseReader as the pool's thread uses it: every call returns at once, and a WorkQueue does the work.
/// It may be destroyed at any time, and calls nothing afterwards.
class BodyInspection {
public:
    /// See BodyFeed for `onRead`.
    BodyInspection(WorkQueue &queue, Inspector::Opened opened, std::function<void()> onRead);

    void read(QByteArrayView data);
    [[nodiscard]] bool isBehind() const { return m_opened.wantsBody && m_feed.isBehind(); }
    /// `done` gets what ResponseReader::finish() returns.
    void finish(bool truncated, std::function<void(const QByteArray &)> done);

private:
    Inspector::Opened m_opened;
    BodyFeed m_feed;
};

} // namespace batchfetch
