#pragma once

#include <QNetworkProxy>
#include <QTcpServer>

namespace batchfetch::test {

/// A CONNECT or SOCKS5 proxy that joins every client to one loopback port, whatever it asks for.
/// It runs in the test's own event loop.
class StubTunnel : public QTcpServer {
public:
    StubTunnel(QNetworkProxy::ProxyType type, quint16 targetPort);

    [[nodiscard]] QNetworkProxy asProxy() const { return {m_type, "127.0.0.1", serverPort()}; }

    /// The "name:password" that CONNECT must send, if any.
    QByteArray credentials;
    /// If set, CONNECT is answered with this status instead.
    int refusal = 0;
    int challenges = 0;
    /// The host and port of each tunnel made.
    QByteArrayList asked;

private:
    void negotiateHttp(QTcpSocket *client);
    void negotiateSocks(QTcpSocket *client);
    void join(QTcpSocket *client);

    QNetworkProxy::ProxyType m_type;
    quint16 m_targetPort;
};

} // namespace batchfetch::test
