#include "fetch/http/inflater.h"

#include <array>

namespace batchfetch {

Inflater::~Inflater()
{
    inflateEnd(&m_stream);
}

bool Inflater::feed(QByteArrayView input, const Output &output)
{
    while (!input.isEmpty() && m_state != State::Ended && m_state != State::Corrupt) {
        if (m_state == State::Inflating) {
            if (!inflateFrom(input, output))
                return false;
            continue;
        }
        m_magic += input.front();
        input = input.sliced(1);
        if (m_magic.size() < 2)
            continue;
        beginStream();
        const QByteArray magic = std::exchange(m_magic, {});
        if (QByteArrayView view = magic; m_state == State::Inflating && !inflateFrom(view, output))
            return false;
    }
    return !isCorrupt();
}

bool Inflater::isComplete() const
{
    return m_state == State::Ended || m_state == State::BetweenMembers ||
           (m_state == State::Inflating && m_hasLastBlock) ||
           (m_state == State::Starting && m_magic.isEmpty());
}

void Inflater::beginStream()
{
    const bool isGzip = m_magic == "\x1f\x8b";
    if (m_state == State::BetweenMembers && !isGzip) {
        m_state = State::Ended; // browsers ignore junk after the end
        return;
    }
    // Servers send "deflate" both with and without the zlib header.
    const auto header = static_cast<uchar>(m_magic.at(0)) * 256 + static_cast<uchar>(m_magic.at(1));
    const bool isZlib = (header & 0x8f00) == 0x0800 && header % 31 == 0;
    constexpr int withEitherHeader = MAX_WBITS + 32;
    inflateEnd(&m_stream);
    const int status = inflateInit2(&m_stream, m_gzip || isGzip || isZlib ? withEitherHeader : -MAX_WBITS);
    m_state = status == Z_OK ? State::Inflating : State::Corrupt;
    m_hasLastBlock = false;
}

bool Inflater::inflateFrom(QByteArrayView &input, const Output &output)
{
    std::array<char, 32768> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): zlib fills it
    m_stream.next_in = reinterpret_cast<const Bytef *>(input.data());
    m_stream.avail_in = static_cast<uInt>(input.size());
    // With Z_BLOCK zlib returns after each block, and sets these bits after the last one.
    constexpr int endOfLastBlock = 64 | 128;
    int status = Z_OK;
    do {
        m_stream.next_out = reinterpret_cast<Bytef *>(buffer.data());
        m_stream.avail_out = buffer.size();
        status = inflate(&m_stream, Z_BLOCK);
        if (const qsizetype size = std::ssize(buffer) - m_stream.avail_out;
            size > 0 && !output(QByteArrayView(buffer.data(), size)))
            return false;
        m_hasLastBlock = m_hasLastBlock || (m_stream.data_type & endOfLastBlock) == endOfLastBlock;
    } while (status == Z_OK);
    if (status != Z_BUF_ERROR)
        m_state = status == Z_STREAM_END ? State::BetweenMembers : State::Corrupt;
    input = input.last(m_stream.avail_in);
    return !isCorrupt();
}

} // namespace batchfetch
