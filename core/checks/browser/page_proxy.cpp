#include "checks/browser/page_proxy.h"

#include "base/single_shot_timer.h"
#include "base/url/host.h"
#include "checks/browser/proxy_request.h"
#include "fetch/http/fallbacks.h"

#include <QTcpSocket>
#include <QUuid>

namespace batchfetch {
namespace {

constexpr qint64 relayBufferSize = qint64{256} * 1024;

QNetworkReply::NetworkError replyErrorOf(QAbstractSocket::SocketError error)
{
    switch (error) {
    case QAbstractSocket::ConnectionRefusedError: return QNetworkReply::ConnectionRefusedError;
    case QAbstractSocket::SocketTimeoutError: return QNetworkReply::TimeoutError;
    case QAbstractSocket::ProxyAuthenticationRequiredError:
        return QNetworkReply::ProxyAuthenticationRequiredError;
    default: return QNetworkReply::UnknownNetworkError;
    }
}

/// Copies at most `limit` bytes, and no more than `to` can take without piling them up. Returns how many.
qint64 pump(QTcpSocket &from, QTcpSocket &to, qint64 limit = relayBufferSize)
{
    const qint64 size = std::min({limit, from.bytesAvailable(), relayBufferSize - to.bytesToWrite()});
    return size > 0 && to.state() == QAbstractSocket::ConnectedState ? to.write(from.read(size)) : 0;
}

} // namespace

/// One connection from the browser, with its connection to one server.
class PageProxy::Relay : public QObject {
public:
    Relay(PageProxy &proxy, qintptr descriptor);
    /// A socket emits signals while it is destroyed.
    ~Relay() override
    {
        m_browser.disconnect(this);
        dropServer();
    }
    Q_DISABLE_COPY_MOVE(Relay)

    /// Closes the connection if the rule on private addresses no longer allows it.
    void applyPrivateRule();

private:
    enum class State { AwaitingRequest, Connecting, Relaying, Closing };

    void relay();
    bool readRequest();
    void findServer();
    void tryAddresses(QList<QHostAddress> addresses);
    void connectToServer();
    void dropServer();
    void onConnected();
    void onServerError(QAbstractSocket::SocketError error);
    void fail(const Ending &ending);
    void close(const QByteArray &lastWords = {});

    PageProxy &m_proxy;
    QTcpSocket m_browser;
    QTcpSocket *m_server = nullptr; // a child object
    State m_state = State::AwaitingRequest;
    ProxyRequest m_request;
    Hop m_hop;
    AddressFallback m_addresses;
    SingleShotTimer m_slowAddress{[this] {
                                      m_addresses.skipSlowAddress();
                                      connectToServer();
                                  },
                                  std::chrono::seconds(2)};
};

PageProxy::Relay::Relay(PageProxy &proxy, qintptr descriptor) : QObject(&proxy), m_proxy(proxy)
{
    m_browser.setSocketDescriptor(descriptor);
    m_browser.setReadBufferSize(relayBufferSize);
    m_browser.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    connect(&m_browser, &QTcpSocket::readyRead, this, &Relay::relay);
    connect(&m_browser, &QTcpSocket::bytesWritten, this, &Relay::relay);
    connect(&m_browser, &QTcpSocket::disconnected, this, &QObject::deleteLater);
}

void PageProxy::Relay::applyPrivateRule()
{
    if (m_server && m_proxy.refusesPrivate() && !m_hop.isMapped &&
        isPrivateServer(m_hop.url.host, m_hop.address))
        close();
}

void PageProxy::Relay::relay()
{
    if (m_state == State::AwaitingRequest && readRequest())
        return findServer();
    if (m_state != State::Relaying)
        return;
    pump(*m_server, m_browser);
    if (m_server->state() != QAbstractSocket::ConnectedState) {
        if (m_server->bytesAvailable() == 0)
            close();
    } else if (m_request.isTunnel()) {
        pump(m_browser, *m_server);
    } else if (m_request.bodySize > 0) {
        m_request.bodySize -= pump(m_browser, *m_server, m_request.bodySize);
    } else if (readRequest()) {
        // The browser sends the request again on a new connection.
        if (m_request.isTunnel() || m_request.url.origin() != m_hop.url.origin())
            return close();
        m_server->write(m_request.headFor(m_hop));
    }
}

/// Returns true once a whole head has come that is valid and has our password.
bool PageProxy::Relay::readRequest()
{
    const qsizetype end = m_browser.peek(relayBufferSize).indexOf("\r\n\r\n");
    if (end < 0 && m_browser.bytesAvailable() < relayBufferSize)
        return false;
    const auto request = end < 0 ? std::nullopt : ProxyRequest::parse(m_browser.read(end + 4).chopped(4));
    const QByteArray password = m_proxy.m_password.toLatin1();
    if (!request) {
        close();
    } else if (request->login != "Basic " + QByteArray(password + ':' + password).toBase64()) {
        close("HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm=\"" +
              m_proxy.m_realm.toLatin1() + "\"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    } else {
        m_request = *request;
    }
    return m_state != State::Closing;
}

void PageProxy::Relay::findServer()
{
    m_state = State::Connecting;
    Q_EMIT m_proxy.requested();
    m_hop = {m_request.url};
    const auto route = m_proxy.m_plan.routeFor(m_hop.url);
    if (!route)
        return fail({Outcome::Proxy, Cause::Proxy, route.problem().message});
    if (!route->missingMapping.isEmpty())
        return fail(describeUnmapped(route->missingMapping, true));
    m_hop = {m_request.url,           route->proxy,   route->destination.name, {},
             route->destination.port, route->isMapped};
    const auto onLookedUp = [this](const DnsCache::Answer &answer) {
        if (answer.lookup.status == Lookup::Status::Found)
            tryAddresses(answer.lookup.addresses);
        else
            fail(describeLookup(answer.lookup.status, m_hop));
    };
    if (m_hop.name.isEmpty())
        tryAddresses(route->destination.addresses);
    else if (const auto answer = m_proxy.m_names.take(m_hop.name))
        onLookedUp(*answer);
    else
        m_proxy.m_names.await(m_hop.name, this, onLookedUp);
}

void PageProxy::Relay::tryAddresses(QList<QHostAddress> addresses)
{
    if (const auto refusal = m_proxy.refusesPrivate() ? removePrivate(addresses, m_hop, true) : std::nullopt)
        return fail(*refusal);
    m_addresses = AddressFallback(m_proxy.m_names.inOrder(m_hop.url, addresses));
    connectToServer();
}

void PageProxy::Relay::connectToServer()
{
    dropServer();
    m_server = new QTcpSocket(this);
    m_server->setReadBufferSize(relayBufferSize);
    connect(m_server, &QTcpSocket::connected, this, &Relay::onConnected);
    connect(m_server, &QTcpSocket::errorOccurred, this, &Relay::onServerError);
    connect(m_server, &QTcpSocket::readyRead, this, &Relay::relay);
    connect(m_server, &QTcpSocket::bytesWritten, this, &Relay::relay);
    connect(m_server, &QTcpSocket::disconnected, this, &Relay::relay);
    m_hop.address = m_addresses.current();
    m_addresses.hasUntried() ? m_slowAddress.start() : m_slowAddress.stop();
    const bool isForwarded = m_hop.isForwarded() && !m_request.isTunnel();
    m_server->setProxy(isForwarded ? QNetworkProxy(QNetworkProxy::NoProxy)
                                   : withPreemptiveLogin(m_hop.proxy).value_or(m_hop.proxy));
    if (isForwarded)
        m_server->connectToHost(m_hop.proxy.hostName(), m_hop.proxy.port());
    else if (m_hop.isProxied())
        m_server->connectToHost(m_hop.url.host, static_cast<quint16>(m_hop.url.effectivePort()));
    else
        m_server->connectToHost(m_hop.address, m_hop.port);
}

void PageProxy::Relay::dropServer()
{
    if (QTcpSocket *server = std::exchange(m_server, nullptr)) {
        server->disconnect(this);
        server->deleteLater();
    }
}

void PageProxy::Relay::onConnected()
{
    m_slowAddress.stop();
    m_state = State::Relaying;
    m_server->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    if (!m_addresses.isAtFirst())
        m_proxy.m_names.noteWorking(m_hop.url, m_hop.address);
    m_proxy.noteConnected(m_hop);
    applyPrivateRule();
    if (m_state != State::Relaying)
        return;
    if (m_request.isTunnel())
        m_browser.write("HTTP/1.1 200 Connected\r\n\r\n");
    else
        m_server->write(m_request.headFor(m_hop));
    relay();
}

void PageProxy::Relay::onServerError(QAbstractSocket::SocketError error)
{
    if (m_state != State::Connecting)
        return;
    if (const auto last =
            m_addresses.fail(describeFailure(replyErrorOf(error), m_server->errorString(), m_hop)))
        fail(*last);
    else
        connectToServer();
}

/// Without a tunnel, the browser would take any response of ours for the server's.
void PageProxy::Relay::fail(const Ending &ending)
{
    m_proxy.m_failures.insert(keyOf(m_hop.url), ending);
    close(m_request.isTunnel() ? "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n" : "");
}

void PageProxy::Relay::close(const QByteArray &lastWords)
{
    m_state = State::Closing;
    m_slowAddress.stop();
    dropServer();
    if (m_browser.state() == QAbstractSocket::ConnectedState)
        m_browser.write(lastWords);
    m_browser.disconnectFromHost();
}

PageProxy::PageProxy(RequestPlan &plan, DnsCache &names, Provenance provenance)
    : m_plan(plan), m_names(names), m_realm(QUuid::createUuid().toString(QUuid::Id128)),
      m_password(QUuid::createUuid().toString(QUuid::Id128)), m_isPagePublic(provenance.isFromPublicServer)
{
    setProxy(QNetworkProxy::NoProxy);
    listen(QHostAddress::LocalHost);
}

/// The relays refer to members, so they must be destroyed first.
PageProxy::~PageProxy()
{
    qDeleteAll(relays());
}

QList<PageProxy::Relay *> PageProxy::relays() const
{
    QList<Relay *> all;
    for (QObject *child : children()) {
        if (auto *relay = dynamic_cast<Relay *>(child))
            all.append(relay);
    }
    return all;
}

void PageProxy::notePage(const WebUrl &url)
{
    m_pages.insert(keyOf(url));
    updatePublicity();
}

std::optional<Ending> PageProxy::failureAt(const WebUrl &url) const
{
    const auto found = m_failures.constFind(keyOf(url));
    return found == m_failures.cend() ? std::nullopt : std::optional(*found);
}

void PageProxy::incomingConnection(qintptr descriptor)
{
    new Relay(*this, descriptor);
}

void PageProxy::noteConnected(const Hop &hop)
{
    m_failures.remove(keyOf(hop.url));
    if (hop.isForwarded())
        m_forwarded.insert(keyOf(hop.url));
    if (!isPrivateServer(hop.url.host, hop.address))
        m_publicServers.insert(keyOf(hop.url));
    updatePublicity();
}

void PageProxy::updatePublicity()
{
    if (m_isPagePublic || !m_pages.intersects(m_publicServers))
        return;
    m_isPagePublic = true;
    for (Relay *relay : relays())
        relay->applyPrivateRule();
}

} // namespace batchfetch
