#pragma once

#include "fetch/http/hop.h"

namespace batchfetch {

/// The head of a request that a browser sends to its proxy.
struct ProxyRequest {
    /// `head` is the request up to its empty line.
    static std::optional<ProxyRequest> parse(const QByteArray &head);

    [[nodiscard]] bool isTunnel() const { return method == "CONNECT"; }
    /// Returns the head for the next server. The target is copied, since parsing would respell it.
    [[nodiscard]] QByteArray headFor(const Hop &hop) const;

    QByteArray method;
    QByteArray target;
    WebUrl url{};
    QByteArray login{};
    qint64 bodySize = 0;
    /// The lines that are meant for the server.
    QByteArray headers{};
};

} // namespace batchfetch
