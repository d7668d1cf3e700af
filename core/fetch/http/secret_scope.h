#pragma once

#include "base/url/web_url.h"

#include <QSet>
#include <QStringList>

namespace batchfetch {

/// Where a row's URL came from, which decides what its requests may carry and where they may go.
struct Provenance {
    /// The user listed it. Otherwise a server did, as in a sitemap.
    bool isFromUser = true;
    /// A server at a public address listed it, so it may not lead to a private one.
    bool isFromPublicServer = false;
};

/// Decides which rows get a batch's login and headers.
class SecretScope {
public:
    /// `sitemaps` are the addresses that the user named, from which rows were read.
    SecretScope(const QStringList &authHosts, const QStringList &sitemaps);

    /// For the headers that are no secrets.
    [[nodiscard]] bool allowsHeaders(const WebUrl &row) const;
    [[nodiscard]] bool allowsSecrets(const WebUrl &row, Provenance provenance) const;

private:
    bool m_allowsAll;
    QStringList m_authHosts;
    QStringList m_sitemapHosts;
    QSet<QString> m_namedOrigins;
};

/// Whether `hop` may get what is meant for `row`: the same origin, or its upgrade to https.
bool sharesCredentials(const WebUrl &row, const WebUrl &hop);

} // namespace batchfetch
