#include "fetch/http/lane.h"

#include "base/logging.h"
#include "fetch/http/proxy_rules.h"

#include <QNetworkReply>

namespace batchfetch {
namespace {

/// Unlike QNetworkAccessManager::setProxy(), this can pass a DefaultProxy on to the socket.
class CurrentProxy : public QNetworkProxyFactory {
public:
    explicit CurrentProxy(const QNetworkProxy &proxy) : m_proxy(proxy) {}
    QList<QNetworkProxy> queryProxy(const QNetworkProxyQuery & /*query*/) override { return {m_proxy}; }

private:
    const QNetworkProxy &m_proxy;
};

} // namespace

Lane::Lane(ResourceBudget &budget) : m_budget(budget)
{
    m_manager.setProxyFactory(new CurrentProxy(m_proxy));
}

Lane::~Lane()
{
    reset();
    closeConnections();
}

QNetworkReply *Lane::send(Method method, const QNetworkRequest &request, const QString &origin,
                          const QNetworkProxy &proxy, const QByteArray &trust)
{
    Q_ASSERT(!m_reply);
    // A certificate is checked once for a connection, so one that another batch accepted must not be reused.
    if (trust != m_trust) {
        closeConnections();
        m_trust = trust;
    }
    QString route = origin;
    if (proxy.type() != QNetworkProxy::NoProxy)
        route += u' ' + proxy.hostName() + u':' + QString::number(proxy.port()) + u' ' + proxy.user();
    else if (!request.peerVerifyName().isEmpty())
        route += u' ' + request.url().authority();
    if (!m_origins.contains(route)) {
        const bool isFull =
            request.url().scheme() == u"https" && m_origins.size() >= m_budget.maxOriginsBeforeNewTls();
        if (!m_origins.isEmpty() && (isFull || !m_budget.takeSocket()))
            closeConnections();
        // The manager starts its thread with its first request.
        if (m_origins.isEmpty() && !m_budget.takeThread())
            return nullptr;
        m_origins.append(route);
    }

    // For plain http with NoProxy, Qt uses an unbuffered socket. It then reads headers a byte at a time, and
    // reports a truncated body as complete if the response arrives before its thread is back in the event
    // loop. A DefaultProxy that resolves to no proxy gets a buffered socket, which has neither problem.
    const bool direct = proxy.type() == QNetworkProxy::NoProxy;
    const bool plain = request.url().scheme() == u"http";
    m_proxy = direct && plain && applicationGoesDirect(request.url()) ? QNetworkProxy() : proxy;
    m_reply = method == Method::Head ? m_manager.head(request) : m_manager.get(request);
    return m_reply;
}

void Lane::release()
{
    if (QNetworkReply *reply = std::exchange(m_reply, nullptr))
        reply->deleteLater();
}

void Lane::reset()
{
    // The reply is deleted first, because the manager's thread may be blocked in a signal to it.
    std::unique_ptr<QNetworkReply> reply{std::exchange(m_reply, nullptr)};
    if (!reply)
        return;
    reply->abort();
    reply.reset();
    closeConnections();
}

void Lane::closeConnections()
{
    if (m_origins.isEmpty())
        return;
    Q_ASSERT(!m_reply);
    qCDebug(httpLog) << "a lane closes its connections to" << m_origins.size() << "origins";
    m_manager.clearAccessCache();
    m_budget.giveBack(static_cast<int>(m_origins.size()) - 1);
    m_origins.clear();
}

} // namespace batchfetch
