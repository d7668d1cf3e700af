#include "base/http.h"

namespace batchfetch {

Codings Codings::of(const FetchResult &response)
{
    constexpr qsizetype maxLayers = 3;
    // Misconfigured servers send the last few for a body that is not compressed at all.
    static const QByteArrayList plain{"", "identity", "chunked", "none", "utf-8", "utf8", "binary"};
    // A transfer coding is applied last, and Qt decodes only "chunked".
    const QByteArrayList names =
        QByteArray(response.header("content-encoding") + ',' + response.header("transfer-encoding"))
            .toLower()
            .split(',');
    Codings codings;
    for (auto applied = names.rbegin(); applied != names.rend() && codings.undecoded.isEmpty(); ++applied) {
        const QByteArray name = applied->trimmed();
        const bool isGzip = name == "gzip" || name == "x-gzip";
        if ((isGzip || name == "deflate") && codings.decoded.size() < maxLayers)
            codings.decoded.append(isGzip ? Kind::Gzip : Kind::Deflate);
        else if (!plain.contains(name))
            codings.undecoded = name;
    }
    return codings;
}

} // namespace batchfetch
