#pragma once

#include "base/url/web_url.h"

#include <batchfetch/fetch_result.h>

#include <QElapsedTimer>
#include <QHostAddress>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslError>

namespace batchfetch {

/// What is known about the current request of an attempt. Each redirect starts a new hop.
struct Hop {
    WebUrl url;
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    /// The name that was looked up, if any. With a mapping it may differ from the URL's host.
    QString name{};
    /// The address to connect to. It is null behind a proxy.
    QHostAddress address{};
    quint16 port = 0;
    bool isMapped = false;

    QList<QSslError> tlsErrors{};
    /// Whether a TLS handshake that failed had already negotiated a cipher.
    bool hadAgreedOnCipher = false;
    /// For https, this means that the TLS handshake has finished too.
    bool connected = false;
    bool answered = false;
    /// How often Qt has sent the request on a new connection.
    int timesSent = 0;

    [[nodiscard]] bool isProxied() const { return proxy.type() != QNetworkProxy::NoProxy; }
    /// Whether an HTTP proxy forwards the request. Plain http is not tunnelled, so we talk only to the proxy.
    [[nodiscard]] bool isForwarded() const
    {
        return isProxied() && !url.secure && proxy.type() != QNetworkProxy::Socks5Proxy;
    }
};

/// Returns false for the error codes that only restate the HTTP status.
bool isTransportError(QNetworkReply::NetworkError error);

/// Records the progress, timings, address, certificate and headers of a reply in its hop and its result.
class ReplyFacts {
public:
    /// `hop` and `result` must outlive it.
    ReplyFacts(Hop &hop, FetchResult &result) : m_hop(hop), m_result(result) {}

    /// Forgets the previous request, and follows `reply` until it is disconnected from `receiver`.
    void follow(QNetworkReply &reply, const QObject &receiver);
    void forget();
    void noteResponse(const QNetworkReply &reply, int status);

private:
    void noteSent();
    void noteCertificate(const QSslCertificate &certificate);

    Hop &m_hop;
    FetchResult &m_result;
    QElapsedTimer m_sinceConnecting;
    QElapsedTimer m_sinceSent;
};

} // namespace batchfetch
