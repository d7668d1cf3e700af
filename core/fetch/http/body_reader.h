#pragma once

#include "fetch/http/body_file.h"
#include "fetch/http/inflater.h"
#include "fetch/http/inspector.h"
#include "fetch/http/work_queue.h"

#include <batchfetch/fetch_result.h>

#include <memory>
#include <vector>

namespace batchfetch {

/// Takes the body of a final response as it arrives. It decompresses, counts and caps the body, and passes it
/// to the result, to a file and to an inspector. No call blocks, since work queues do the slow parts.
class BodyReader {
public:
    enum class State { Reading, Capped, Corrupt };

    /// Fills in `result`, which has the response's headers. It and `options` must outlive the reader.
    BodyReader(FetchResult &result, const FetchOptions &options, bool isHead);

    /// Sends the body to a file or to an inspector as well. `onRoom` is called when that has caught up.
    void saveAs(WorkQueue &disk, QStringView pathAndQuery, std::function<void()> onRoom);
    void inspectWith(WorkQueue &queue, Inspector::Opened opened, std::function<void()> onRoom);
    /// Caps a body at a few KiB if it is announced as a large file that is no page or text, and the inspector
    /// does not want it. Its start shows that it is served, and the rest would only cost time.
    void stopEarlyInLargeFile();
    /// The caller must not feed() while either of these is true.
    [[nodiscard]] bool isInspectionBehind() const
    {
        return m_pages && m_opened.wantsBody && m_pages->isBehind();
    }
    [[nodiscard]] bool isDiskBehind() const { return m_disk && m_disk->isBehind(); }
    /// How many bytes, up to `limit`, the next feed() should get.
    [[nodiscard]] qint64 wantedBytes(qint64 limit) const;
    State feed(QByteArrayView data);
    /// Returns false if a compressed stream or the Content-Length shows that data is missing.
    [[nodiscard]] bool isComplete() const;
    /// Requires inspectWith(). `done` gets the value of ResponseReader::finish().
    void finishInspection(std::function<void(const QByteArray &)> done);
    /// Call this once the result has its outcome. `done` is called when the file, if there is one, is
    /// complete or removed. A truncated body is saved only if `savesTruncated` is set.
    void close(bool savesTruncated, std::function<void()> done);
    /// Removes the body from the result, for a page that turns out to redirect. `done` is as for close().
    void discard(std::function<void()> done);

private:
    void discardFile(std::function<void()> done);
    bool decode(std::size_t layer, QByteArrayView data);
    bool store(QByteArrayView data);

    FetchResult &m_result;
    const FetchOptions &m_options;
    State m_state = State::Reading;
    qint64 m_maxBytes;
    bool m_awaitsFirstBytes = false; // to tell whether a large body without a type is text
    qint64 m_bytesToCome = 0;        // according to Content-Length
    qint64 m_inflatedAtOnce = 0;     // in the current feed()
    std::vector<std::unique_ptr<Inflater>> m_layers;
    QByteArray m_unknownCoding;
    std::shared_ptr<BodyFile> m_file; // written only by the jobs of m_disk
    std::optional<BodyFeed> m_disk;
    Inspector::Opened m_opened;
    std::optional<BodyFeed> m_pages;
};

} // namespace batchfetch
