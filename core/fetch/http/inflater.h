#pragma once

#include <QByteArray>

#include <functional>
#include <zlib.h>

namespace batchfetch {

/// Undoes one gzip or deflate coding, piece by piece and in constant memory.
class Inflater {
public:
    /// Returns false to stop the decoding.
    using Output = std::function<bool(QByteArrayView)>;

    explicit Inflater(bool gzip) : m_gzip(gzip) {}
    ~Inflater();
    Q_DISABLE_COPY_MOVE(Inflater)

    /// False if the data is corrupt or `output` stopped it.
    bool feed(QByteArrayView input, const Output &output);
    /// Whether all the data has come. As in browsers, an empty body counts, and so does one that lacks only
    /// its checksum.
    [[nodiscard]] bool isComplete() const;
    /// Whether something that is no further member came after the end.
    [[nodiscard]] bool hasIgnoredInput() const { return m_state == State::Ended; }
    [[nodiscard]] bool isCorrupt() const { return m_state == State::Corrupt; }

private:
    enum class State { Starting, Inflating, BetweenMembers, Ended, Corrupt };

    void beginStream();
    bool inflateFrom(QByteArrayView &input, const Output &output);

    bool m_gzip;
    State m_state = State::Starting;
    bool m_hasLastBlock = false;
    QByteArray m_magic; // a stream's first two bytes, which tell its form
    z_stream m_stream{};
};

} // namespace batchfetch
