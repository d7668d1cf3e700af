#pragma once

#include "fetch/http/body_inspection.h"
#include "fetch/http/body_saver.h"
#include "fetch/http/inflater.h"

#include <batchfetch/fetch_result.h>

#include <memory>
#include <vector>

namespace batchfetch {

/// Takes a final response's body as it arrives: decodes it, counts it, caps it, and sends it to any of
/// memory, a file and an inspector.
class BodyReader {
public:
    enum class State { Reading, Capped, Corrupt };

    /// Fills in `result`, which has the response's headers. It and `options` must outlive the reader.
    BodyReader(FetchResult &result, const FetchOptions &options, bool isHead);

    /// See BodySaver for `onWritten`.
    void saveAs(WorkQueue &disk, QStringView pathAndQuery, std::function<void()> onWritten);
    /// See BodyInspection.
    void inspectWith(WorkQueue &queue, Inspector::Opened opened, std::function<void()> onRead);
    /// Null without inspectWith().
    BodyInspection *inspection() { return m_inspection ? &*m_inspection : nullptr; }
    /// Nothing should be fed while either is behind.
    [[nodiscard]] bool isInspectionBehind() const { return m_inspection && m_inspection->isBehind(); }
    [[nodiscard]] bool isDiskBehind() const { return m_file && m_file->isBehind(); }
    /// How much the next feed() should be, up to `most`.
    [[nodiscard]] qint64 wantedBytes(qint64 most) const;
    State feed(QByteArrayView data);
    /// False if a compressed stream stopped before its end, or the body before its Content-Length.
    [[nodiscard]] bool isComplete() const;
    /// Called once the result has its outcome, and adds to it what there is to say about the body. `done` is
    /// called at once, or when the file is whole or gone. A truncated body leaves a file only if
    /// `savesTruncated`.
    void close(bool savesTruncated, std::function<void()> done);
    /// For a response that turns out not to be the final one: takes its body out of the result again. `done`
    /// is called at once, or when the file is gone.
    void discard(std::function<void()> done);

private:
    bool decode(std::size_t layer, QByteArrayView data);
    bool store(QByteArrayView data);

    FetchResult &m_result;
    const FetchOptions &m_options;
    State m_state = State::Reading;
    qint64 m_bytesToCome = 0;    // by Content-Length
    qint64 m_inflatedAtOnce = 0; // by the present feed()
    std::vector<std::unique_ptr<Inflater>> m_layers;
    QByteArray m_unknownCoding;
    std::optional<BodySaver> m_file;
    std::optional<BodyInspection> m_inspection;
};

} // namespace batchfetch
