#include "resolver.h"

#include <QNetworkDatagram>
#include <QNetworkProxy>
#include <QTimer>
#include <QUdpSocket>

namespace batchfetch::bench {
namespace {

constexpr qsizetype headerSize = 12;

QByteArray answerTo(const QByteArray &query, const QByteArray &name)
{
    const QByteArray question = query.mid(headerSize, name.size() + 6);
    const bool exists = !name.startsWith("gone");
    const bool hasAddress = exists && question.endsWith(QByteArray::fromHex("0001 0001"));
    return query.first(2) + QByteArray::fromHex(exists ? "8180 0001" : "8183 0001") +
           QByteArray::fromHex(hasAddress ? "0001 0000 0000" : "0000 0000 0000") + question +
           QByteArray::fromHex(hasAddress ? "c00c 0001 0001 0000003c 0004 7f000001" : "");
}

} // namespace

Resolver::~Resolver()
{
    quit();
    wait();
}

void Resolver::run()
{
    QUdpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    if (!socket.bind(QHostAddress::LocalHost, 53))
        qFatal("The resolver cannot listen: %s", qPrintable(socket.errorString()));
    socket.setSocketOption(QAbstractSocket::ReceiveBufferSizeSocketOption, 1 << 22);
    connect(&socket, &QUdpSocket::readyRead, &socket, [&socket] {
        while (socket.hasPendingDatagrams()) {
            const QNetworkDatagram query = socket.receiveDatagram();
            // From the first label's text to the zero that ends the name.
            const QByteArray name = query.data().mid(headerSize + 1).split('\0').first();
            if (name.startsWith("silent"))
                continue;
            QTimer::singleShot(100, Qt::PreciseTimer, &socket,
                               [&socket, answer = query.makeReply(answerTo(query.data(), name))] {
                                   socket.writeDatagram(answer);
                               });
        }
    });
    exec();
}

} // namespace batchfetch::bench
