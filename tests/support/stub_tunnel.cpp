#include "stub_tunnel.h"

#include "stub_server.h"

#include <QTcpSocket>
#include <QtEndian>

namespace batchfetch::test {

StubTunnel::StubTunnel(QNetworkProxy::ProxyType type, quint16 targetPort)
    : m_type(type), m_targetPort(targetPort)
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        QTcpSocket *client = nextPendingConnection();
        connect(client, &QTcpSocket::readyRead, this, [this, client] {
            m_type == QNetworkProxy::HttpProxy ? negotiateHttp(client) : negotiateSocks(client);
        });
    });
}

void StubTunnel::negotiateHttp(QTcpSocket *client)
{
    if (!client->peek(client->bytesAvailable()).endsWith("\r\n\r\n"))
        return;
    const QByteArray head = client->readAll();
    if (!credentials.isEmpty() && !head.contains("Basic " + credentials.toBase64())) {
        ++challenges;
        client->write(response(407, {}, "Proxy-Authenticate: Basic realm=\"stub\"\r\n").bytes);
    } else if (refusal != 0) {
        client->write(response(refusal).bytes);
    } else {
        asked.append(head.split(' ').value(1));
        client->write("HTTP/1.1 200 Connected\r\n\r\n");
        join(client);
    }
}

void StubTunnel::negotiateSocks(QTcpSocket *client)
{
    const QByteArray message = client->readAll();
    constexpr qsizetype longestGreeting = 4;
    if (message.size() <= longestGreeting) {
        client->write("\x05\x00", 2);
        return;
    }
    const auto port = qFromBigEndian<quint16>(message.last(2).constData());
    asked.append(message.sliced(5).chopped(2) + ':' + QByteArray::number(port));
    client->write(QByteArray::fromHex("050000017f0000010001"));
    join(client);
}

void StubTunnel::join(QTcpSocket *client)
{
    client->disconnect(this);
    auto *target = new QTcpSocket(client);
    target->setProxy(QNetworkProxy::NoProxy);
    target->connectToHost(QHostAddress::LocalHost, m_targetPort);
    connect(client, &QTcpSocket::readyRead, target, [=] { target->write(client->readAll()); });
    connect(target, &QTcpSocket::readyRead, client, [=] { client->write(target->readAll()); });
    connect(target, &QTcpSocket::readChannelFinished, client, &QTcpSocket::disconnectFromHost,
            Qt::QueuedConnection);
}

} // namespace batchfetch::test
