#include "stub_server.h"

#include <QNetworkProxy>
#include <QSslSocket>
#include <QTcpServer>
#include <QTimer>

#include <algorithm>

namespace batchfetch::test {
namespace {

QString addressOf(int host)
{
    return QString("127.0.%1.%2").arg(host / 250).arg(host % 250 + 1);
}

void drip(QTcpSocket *socket, const QByteArray &bytes)
{
    auto *timer = new QTimer(socket);
    timer->callOnTimeout(socket, [=, sent = qsizetype{0}]() mutable {
        if (sent < bytes.size() && socket->state() == QAbstractSocket::ConnectedState)
            socket->putChar(bytes[sent++]);
        else
            timer->stop();
    });
    timer->start(10);
}

Request parseRequest(const QByteArray &head)
{
    QByteArrayList lines = head.trimmed().split('\n');
    const QByteArrayList first = lines.takeFirst().split(' ');
    Request request{first.value(0), first.value(1), {}, 0};
    for (const QByteArray &line : std::as_const(lines)) {
        const qsizetype colon = line.indexOf(':');
        request.headers.insert(line.left(colon).toLower(), line.mid(colon + 1).trimmed());
    }
    return request;
}

} // namespace

Reply response(int status, const QByteArray &body, const QByteArray &headers)
{
    return {"HTTP/1.1 " + QByteArray::number(status) + " Status\r\nContent-Length: " +
            QByteArray::number(body.size()) + "\r\n" + headers + "\r\n" + body};
}

Reply redirect(int status, const QByteArray &location, const QByteArray &headers)
{
    return response(status, "moved", "Location: " + location + "\r\n" + headers);
}

Reply raw(const QByteArray &bytes)
{
    return {bytes, true};
}

class StubServer::Listener : public QTcpServer {
public:
    explicit Listener(StubServer &server) : QTcpServer(server.m_context), m_server(server)
    {
        setListenBacklogSize(1024);
    }

protected:
    void incomingConnection(qintptr descriptor) override { m_server.accept(descriptor); }

private:
    StubServer &m_server;
};

StubServer::StubServer(int hosts, std::optional<QSslConfiguration> tls) : m_tls(std::move(tls))
{
    m_clock.start();
    m_context->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_context, &QObject::deleteLater);
    m_thread.start();
    QMetaObject::invokeMethod(
        m_context, [&] { listen(hosts); }, Qt::BlockingQueuedConnection);
}

StubServer::~StubServer()
{
    m_thread.quit();
    m_thread.wait();
}

QString StubServer::url(const QString &path, int host) const
{
    return (m_tls ? "https://" : "http://") + addressOf(host) + ':' + QString::number(m_port) + path;
}

QStringList StubServer::urls(const QString &path, int count, int host) const
{
    QStringList all;
    for (int i = 0; i < count; ++i)
        all.append(url(path + QString::number(i), host));
    return all;
}

QString StubServer::script(const QByteArray &target, QList<Reply> replies)
{
    const std::lock_guard lock(m_mutex);
    m_scripts[target] = std::move(replies);
    return url(QString::fromLatin1(target));
}

void StubServer::handle(const QByteArray &prefix, Handler handler)
{
    const std::lock_guard lock(m_mutex);
    m_handlers.prepend({prefix, std::move(handler)});
}

void StubServer::release(const QByteArray &prefix)
{
    const auto releaseNow = [&] {
        m_released.append(prefix);
        const QList<QTcpSocket *> sockets = m_pending.keys();
        for (QTcpSocket *socket : sockets) {
            if (m_pending.value(socket).request.target.startsWith(prefix))
                answer(socket);
        }
    };
    QMetaObject::invokeMethod(m_context, releaseNow, Qt::BlockingQueuedConnection);
}

QList<Request> StubServer::requests(const QByteArray &prefix) const
{
    const std::lock_guard lock(m_mutex);
    QList<Request> matching = m_requests;
    matching.removeIf([&](const Request &request) { return !request.target.startsWith(prefix); });
    return matching;
}

void StubServer::listen(int hosts)
{
    for (int host = 0; host < hosts; ++host) {
        auto *listener = new Listener(*this);
        listener->setProxy(QNetworkProxy::NoProxy);
        const bool listens = listener->listen(QHostAddress(addressOf(host)), m_port);
        if (!listens && listener->serverError() == QAbstractSocket::SocketAddressNotAvailableError) {
            std::fputs("SKIP: The rest needs more loopback addresses. On macOS, run "
                       "tests/support/add-loopback-addresses.\n",
                       stderr);
            std::_Exit(BATCHFETCH_SKIPPED);
        }
        if (!listens)
            qFatal("Cannot listen on %s: %s", qPrintable(addressOf(host)),
                   qPrintable(listener->errorString()));
        m_port = listener->serverPort();
    }
}

void StubServer::accept(qintptr descriptor)
{
    // In this order, another thread cannot take a new connection for one that has been closed.
    ++m_connectionsOpen;
    ++m_connectionsMade;
    QTcpSocket *socket = m_tls ? new QSslSocket(m_context) : new QTcpSocket(m_context);
    socket->setSocketDescriptor(descriptor);
    // The client may have gone already, and then no signal follows.
    if (socket->state() != QAbstractSocket::ConnectedState) {
        --m_connectionsOpen;
        return socket->deleteLater();
    }
    socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    QObject::connect(socket, &QTcpSocket::readyRead, m_context, [this, socket] { read(socket); });
    QObject::connect(socket, &QTcpSocket::disconnected, m_context, [this, socket] {
        if (m_pending.remove(socket))
            --m_active;
        --m_connectionsOpen;
        socket->deleteLater();
    });
    if (auto *secure = qobject_cast<QSslSocket *>(socket)) {
        secure->setSslConfiguration(*m_tls);
        secure->startServerEncryption();
    } else {
        // Wine sends no event for a reset that arrives before Qt has begun to watch the socket.
        QTimer::singleShot(200, socket, [socket] { socket->waitForReadyRead(0); });
    }
}

void StubServer::read(QTcpSocket *socket)
{
    const QByteArray waiting = socket->peek(socket->bytesAvailable());
    if (waiting.startsWith('\x16')) { // a TLS handshake, which a real server would answer so
        socket->write(response(400).bytes);
        socket->disconnectFromHost();
        return;
    }
    const qsizetype end = waiting.indexOf("\r\n\r\n");
    if (end < 0)
        return;
    Request request = parseRequest(socket->read(end + 4));
    request.arrivedMs = m_clock.elapsed();
    const Reply reply = replyTo(request);
    m_pending.insert(socket, {request, reply});
    m_peak = std::max(m_peak.load(), ++m_active);

    const auto isReleased = [&](const QByteArray &prefix) { return request.target.startsWith(prefix); };
    if (reply.held && std::none_of(m_released.cbegin(), m_released.cend(), isReleased))
        return;
    if (reply.delayMs > 0)
        QTimer::singleShot(reply.delayMs, Qt::PreciseTimer, socket, [this, socket] { answer(socket); });
    else
        answer(socket);
}

Reply StubServer::replyTo(const Request &request)
{
    const std::lock_guard lock(m_mutex);
    if (m_recording)
        m_requests.append(request);
    if (const auto script = m_scripts.find(request.target); script != m_scripts.end())
        return script->size() > 1 ? script->takeFirst() : script->first();
    for (const auto &[prefix, handler] : std::as_const(m_handlers)) {
        if (request.target.startsWith(prefix))
            return handler(request);
    }
    Reply reply = response(200, request.target, "Content-Type: text/plain\r\n");
    reply.held = request.target.startsWith("/hold");
    return reply;
}

void StubServer::answer(QTcpSocket *socket)
{
    if (!m_pending.contains(socket))
        return;
    const auto [request, reply] = m_pending.take(socket);
    --m_active;
    socket->write(request.method == "HEAD" ? reply.bytes.left(reply.bytes.indexOf("\r\n\r\n") + 4)
                                           : reply.bytes);
    socket->flush();
    if (!reply.drip.isEmpty())
        drip(socket, reply.drip);
    if (reply.thenClose)
        socket->disconnectFromHost();
}

quint16 closedPort()
{
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    probe.listen(QHostAddress::LocalHost);
    return probe.serverPort();
}

QString refusedUrl()
{
    return QString("http://127.0.0.1:%1/").arg(closedPort());
}

} // namespace batchfetch::test
