#pragma once

#include "base/url/web_url.h"
#include "fetch/http/cookie_jar.h"
#include "fetch/http/hop.h"
#include "fetch/http/mappings.h"
#include "fetch/http/proxy_rules.h"

#include <batchfetch/fetch_options.h>

#include <QNetworkRequest>
#include <QSet>
#include <QStringList>

namespace batchfetch {

/// Where a row's URL came from, which decides what its requests may carry and where they may go.
struct Provenance {
    /// The user listed the URL. Otherwise a server did, in a sitemap or on a page.
    bool isFromUser = true;
    /// A server at a public address listed the URL, so it must not lead to a private address.
    bool isFromPublicServer = false;
};

/// Decides which rows get a batch's login and headers.
class SecretScope {
public:
    /// `namedAddresses` are the sitemaps and pages that the user named, from which rows are read.
    SecretScope(const QStringList &authHosts, const QStringList &namedAddresses);

    /// Whether the row gets the user's headers that are not secret.
    [[nodiscard]] bool allowsHeaders(const WebUrl &row) const;
    [[nodiscard]] bool allowsSecrets(const WebUrl &row, Provenance provenance) const;

private:
    bool m_allowsAll;
    QStringList m_authHosts;
    QStringList m_namedHosts;
    QSet<QString> m_namedOrigins;
};

/// Whether `hop` may get the credentials of `row`, because it has the same origin or upgrades it to https.
bool sharesCredentials(const WebUrl &row, const WebUrl &hop);

/// How a hop is reached: through the proxy if there is one, and otherwise directly at the destination.
struct Route {
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    Destination destination{};
    bool isMapped = false;
    /// If this is set, the request must not be sent: without this mapping it would reach the live site.
    QString missingMapping{};
};

/// The settings that the programs have in addition to FetchOptions.
struct PlanExtras {
    /// Some servers give a page only to a client that asks for HTML in a language.
    bool asBrowser = false;
    /// The user has set FetchOptions::maxBytes, even if it equals the default.
    bool isCapChosen = false;
    /// Unless a cap is chosen, only the start of a large file is read. See
    /// BodyReader::stopEarlyInLargeFile().
    bool stopsInLargeFiles = false;
    /// See SecretScope.
    QStringList namedAddresses{};
};

/// Builds the route and the request for every hop of a batch from the batch's options.
class RequestPlan {
public:
    explicit RequestPlan(FetchOptions options, const PlanExtras &extras = {});

    /// Fails if the proxy that applies cannot be used.
    Fallible<Route> routeFor(const WebUrl &url);
    /// Builds the request for `hop`. `row` is the URL at which the attempt started.
    QNetworkRequest request(const WebUrl &row, Provenance provenance, const Hop &hop,
                            const QByteArray &cookies);
    /// Returns the user's headers and login for the requests to the row's own origin. Each name comes once.
    QList<Header> usersHeaders(const WebUrl &row, Provenance provenance);
    /// Adds the root certificates in SSL_CERT_FILE, which changes trust() if the system lacks any. Call it
    /// only once a certificate is refused: the file is slow to read, and usually holds the system's roots.
    void trustRootsOfEnvironment();
    /// Returns a sentence for each mapping and login host that no request has used.
    [[nodiscard]] QStringList describeUnused() const;

    [[nodiscard]] const FetchOptions &options() const { return m_options; }
    [[nodiscard]] const GivenCookies &cookies() const { return m_cookies; }
    [[nodiscard]] bool savesTruncatedBodies() const { return m_isCapChosen; }
    [[nodiscard]] bool stopsInLargeFiles() const { return m_stopsInLargeFiles; }
    /// Two plans may share a connection if this is equal. It covers the trusted roots and the proxy login.
    [[nodiscard]] const QByteArray &trust() const { return m_trust; }

private:
    void configureTls();

    FetchOptions m_options;
    bool m_asBrowser;
    bool m_isCapChosen;
    bool m_stopsInLargeFiles;
    SecretScope m_secrets;
    GivenCookies m_cookies;
    QString m_rootsFile; // cleared once it has been read
    ProxyRules m_proxies;
    Mappings m_mappings;
    QStringList m_unusedAuthHosts;
    QNetworkRequest m_common;
    QByteArray m_trust;
};

/// How long a request may go without receiving data.
std::chrono::milliseconds inactivityTimeout(const FetchOptions &options);

/// The URL that a request from RequestPlan puts on the wire.
QString sentUrl(const WebUrl &url);

/// Whether Qt changes escapes or characters in it that a browser sends as they are.
bool isRespelled(const WebUrl &url);

} // namespace batchfetch
