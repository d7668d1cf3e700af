#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// How a response's body is compressed.
struct Codings {
    enum class Kind { Gzip, Deflate };

    static Codings of(const FetchResult &response);

    /// The codings that are decoded, outermost first.
    QList<Kind> decoded;
    /// The coding that is left after those, such as "br". If there is one, the body cannot be read as text.
    QByteArray undecoded;
};

} // namespace batchfetch
