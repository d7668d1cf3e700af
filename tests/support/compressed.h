#pragma once

#include "stub_server.h"

#include <zlib.h>

namespace batchfetch::test {

enum WindowBits { Raw = -MAX_WBITS, Zlib = MAX_WBITS, Gzip = MAX_WBITS + 16 };

inline QByteArray packed(const QByteArray &data, WindowBits format = Gzip)
{
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, format, 8, Z_DEFAULT_STRATEGY);
    QByteArray out(qsizetype(deflateBound(&stream, data.size())), Qt::Uninitialized);
    stream.next_in = reinterpret_cast<const Bytef *>(data.constData());
    stream.avail_in = uInt(data.size());
    stream.next_out = reinterpret_cast<Bytef *>(out.data());
    stream.avail_out = uInt(out.size());
    deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    return out.chopped(stream.avail_out);
}

inline QByteArray encoded(const QByteArray &coding, const QByteArray &body, int status = 200)
{
    return response(status, body, "Content-Encoding: " + coding + "\r\n").bytes;
}

inline QByteArray longPage()
{
    return QByteArray("some text, ").repeated(20'000);
}

} // namespace batchfetch::test
