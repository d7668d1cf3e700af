#pragma once

#include "base/url/web_url.h"
#include "fetch/http/hop.h"
#include "fetch/http/mappings.h"
#include "fetch/http/proxy_rules.h"
#include "fetch/http/secret_scope.h"

#include <batchfetch/fetch_options.h>

#include <QNetworkRequest>

namespace batchfetch {

/// How a hop is reached: through the proxy, or else at the destination.
struct Route {
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    Destination destination{};
    bool isMapped = false;
    /// If set, the hop must not be sent: it would reach the live site for want of this mapping.
    QString missingMapping{};
};

/// What the programs add to FetchOptions.
struct PlanExtras {
    /// Some servers give a page only to a client that asks for HTML in a language.
    bool asBrowser = false;
    /// FetchOptions::maxBytes was asked for, even if it equals the default.
    bool isCapChosen = false;
    /// See SecretScope.
    QStringList sitemaps{};
};

/// What a batch sends: worked out once from its options, and then applied to every hop.
class RequestPlan {
public:
    explicit RequestPlan(FetchOptions options, const PlanExtras &extras = {});

    /// Fails if the proxy that applies cannot be used.
    Fallible<Route> routeFor(const WebUrl &url);
    /// The request for `hop`, on the way from the row's own URL.
    QNetworkRequest request(const WebUrl &row, Provenance provenance, const Hop &hop,
                            const QByteArray &cookies);
    /// Adds the roots in SSL_CERT_FILE, which changes trust() if the system lacks any of them. It is put off
    /// until a certificate is refused, because the variable usually names the system's own roots, and reading
    /// them is slow.
    void trustRootsOfEnvironment();
    /// A sentence on each mapping and login host that has not applied to any request.
    [[nodiscard]] QStringList describeUnused() const;

    [[nodiscard]] const FetchOptions &options() const { return m_options; }
    [[nodiscard]] bool savesTruncatedBodies() const { return m_savesTruncated; }
    /// Equal for plans that trust the same certificates and log in to a proxy alike, and so may share a
    /// connection.
    [[nodiscard]] const QByteArray &trust() const { return m_trust; }

private:
    void addUsersHeaders(QNetworkRequest &request, const WebUrl &row, Provenance provenance);
    void configureTls();

    FetchOptions m_options;
    bool m_asBrowser;
    bool m_savesTruncated;
    SecretScope m_secrets;
    QString m_rootsFile; // until it has been read
    ProxyRules m_proxies;
    Mappings m_mappings;
    QStringList m_unusedAuthHosts;
    QNetworkRequest m_common;
    QByteArray m_trust;
};

/// How long a request may go without any sign of life.
std::chrono::milliseconds longestSilence(const FetchOptions &options);

/// The URL that a request from RequestPlan puts on the wire.
QString sentUrl(const WebUrl &url);

/// Whether Qt changes escapes or characters in it that a browser sends as they are.
bool isRespelled(const WebUrl &url);

} // namespace batchfetch
