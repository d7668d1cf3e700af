#pragma once

#include "base/url/web_url.h"

#include <QHostAddress>
#include <QNetworkProxy>
#include <QSslError>

namespace batchfetch {

/// What is known about the request under way.
struct Hop {
    WebUrl url;
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    /// The name that was looked up, if one was. A mapping may make it another than the URL's.
    QString name{};
    /// Where the connection goes. Null behind a proxy.
    QHostAddress address{};
    quint16 port = 0;
    bool isMapped = false;

    QList<QSslError> tlsErrors{};
    /// Of a handshake that failed.
    bool hadAgreedOnCipher = false;
    /// With TLS, if the URL has it.
    bool connected = false;
    bool answered = false;
    /// How often Qt has sent the request on a new connection.
    int timesSent = 0;

    [[nodiscard]] bool isProxied() const { return proxy.type() != QNetworkProxy::NoProxy; }
    /// Plain http has no tunnel through an HTTP proxy, so the proxy is all that we talk to.
    [[nodiscard]] bool isForwarded() const
    {
        return isProxied() && !url.secure && proxy.type() != QNetworkProxy::Socks5Proxy;
    }
};

} // namespace batchfetch
