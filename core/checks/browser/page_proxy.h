#pragma once

#include "fetch/http/dns_cache.h"
#include "fetch/http/failure.h"
#include "fetch/http/request_plan.h"

#include <QTcpServer>

namespace batchfetch {

/// The HTTP proxy through which one tab reaches the network. It applies the batch's mappings, its proxy and
/// the rule on private addresses. Intercepting requests in the browser would miss WebSockets, frames and
/// workers.
///
/// It listens on loopback, and requires a random password, so that no other user of the computer can use it.
/// Destruction closes all of its connections.
class PageProxy : public QTcpServer {
    Q_OBJECT

public:
    /// `plan` and `names` must outlive it. It listens at once, unless isListening() says otherwise.
    PageProxy(RequestPlan &plan, DnsCache &names, Provenance provenance);
    ~PageProxy() override;
    Q_DISABLE_COPY_MOVE(PageProxy)

    /// The realm tells our challenge from that of a server which asks for the password.
    [[nodiscard]] const QString &realm() const { return m_realm; }
    /// It is both the name and the password.
    [[nodiscard]] const QString &password() const { return m_password; }

    /// Call this before the page itself is requested. Once a public server has been asked for it, no private
    /// address can be reached.
    void notePage(const WebUrl &url);
    /// Says why the last connection for that URL could not be made.
    [[nodiscard]] std::optional<Ending> failureAt(const WebUrl &url) const;
    /// Whether the URL was requested through another HTTP proxy, which may have made the response itself.
    [[nodiscard]] bool hasForwarded(const WebUrl &url) const { return m_forwarded.contains(keyOf(url)); }

Q_SIGNALS:
    /// The browser has asked for a connection to a server.
    void requested();

protected:
    void incomingConnection(qintptr descriptor) override;

private:
    class Relay;

    static QString keyOf(const WebUrl &url) { return url.host + u' ' + QString::number(url.effectivePort()); }
    [[nodiscard]] bool refusesPrivate() const { return m_isPagePublic && !m_plan.options().allowPrivate; }
    [[nodiscard]] QList<Relay *> relays() const;
    void noteConnected(const Hop &hop);
    void updatePublicity();

    RequestPlan &m_plan;
    DnsCache &m_names;
    const QString m_realm;
    const QString m_password;
    bool m_isPagePublic;
    // The keys of these are from keyOf().
    QSet<QString> m_pages;
    QSet<QString> m_publicServers;
    QSet<QString> m_forwarded;
    QHash<QString, Ending> m_failures;
};

} // namespace batchfetch
