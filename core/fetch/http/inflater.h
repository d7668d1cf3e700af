#pragma once

#include <QByteArray>

#include <functional>
#include <zlib.h>

namespace batchfetch {

/// Decompresses one gzip or deflate stream incrementally, in constant memory.
class Inflater {
public:
    /// Returns false to stop the decoding.
    using Output = std::function<bool(QByteArrayView)>;

    explicit Inflater(bool gzip) : m_gzip(gzip) {}
    ~Inflater();
    Q_DISABLE_COPY_MOVE(Inflater)

    /// Returns false if the data is corrupt or `output` has stopped the decoding.
    bool feed(QByteArrayView input, const Output &output);
    /// Whether the stream is complete. As in browsers, an empty body or a missing checksum is accepted.
    [[nodiscard]] bool isComplete() const;
    /// Whether the end of the stream was followed by data that is not another gzip member.
    [[nodiscard]] bool hasIgnoredInput() const { return m_state == State::Ended; }
    [[nodiscard]] bool isCorrupt() const { return m_state == State::Corrupt; }

private:
    enum class State { Starting, Inflating, BetweenMembers, Ended, Corrupt };

    void beginStream();
    bool inflateFrom(QByteArrayView &input, const Output &output);

    bool m_gzip;
    State m_state = State::Starting;
    bool m_hasLastBlock = false;
    QByteArray m_magic; // a stream's first two bytes, which identify its format
    z_stream m_stream{};
};

} // namespace batchfetch
