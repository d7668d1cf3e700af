#pragma once

#include <batchfetch/fetch_options.h>

#include "http/hop.h"
#include "http/mappings.h"
#include "http/proxy_rules.h"
#include "url/web_url.h"

#include <QNetworkRequest>

namespace batchfetch {

/// How a hop is reached: through the proxy, or else at the destination.
struct Route {
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    Destination destination{};
    bool isMapped = false;
};

/// What a batch sends: worked out once from its options, and then applied to every hop.
class RequestPlan {
public:
    /// Some servers give a page only to a client that asks for HTML in a language, `asBrowser`.
    explicit RequestPlan(FetchOptions options, bool asBrowser = false);

    /// Fails if the proxy that applies cannot be used.
    Fallible<Route> routeFor(const WebUrl &url);
    /// The request for `hop`, on the way from the row's own URL.
    QNetworkRequest request(const WebUrl &row, const Hop &hop, const QByteArray &cookies);
    /// A sentence on each mapping and login host that has not applied to any request.
    [[nodiscard]] QStringList describeUnused() const;

    [[nodiscard]] const FetchOptions &options() const { return m_options; }
    /// Equal for plans that trust the same certificates and log in to a proxy alike, and so may share a
    /// connection.
    [[nodiscard]] const QByteArray &trust() const { return m_trust; }

private:
    void addPrivateHeaders(QNetworkRequest &request, const WebUrl &row);
    void configureTls();

    FetchOptions m_options;
    bool m_asBrowser;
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

/// Whether `hop` may get what is meant for `row`: the same origin, or its upgrade to https.
bool sharesCredentials(const WebUrl &row, const WebUrl &hop);

} // namespace batchfetch
