#pragma once

#include "base/url/web_url.h"

#include <QSet>
#include <QStringList>

namespace batchfetch {

/// Where a row's URL came from, which decides what its requests may carry and where they may go.
struct Provenance {
    /// The user listed the URL. Otherwise a server did, for example in a sitemap.
    bool isFromUser = true;
    /// A server at a public address listed the URL, so it must not lead to a private address.
    bool isFromPublicServer = false;
};

/// Decides which rows get a batch's login and headers.
class SecretScope {
public:
    /// `sitemaps` are the addresses that the user named, from which rows were read.
    SecretScope(const QStringList &authHosts, const QStringList &sitemaps);

    /// Whether the row gets the user's headers that are not secret.
    [[nodiscard]] bool allowsHeaders(const WebUrl &row) const;
    [[nodiscard]] bool allowsSecrets(const WebUrl &row, Provenance provenance) const;

private:
    bool m_allowsAll;
    QStringList m_authHosts;
    QStringList m_sitemapHosts;
    QSet<QString> m_namedOrigins;
};

/// Whether `hop` may get the credentials of `row`, because it has the same origin or upgrades it to https.
bool sharesCredentials(const WebUrl &row, const WebUrl &hop);

} // namespace batchfetch
