#include "fetch/http/secret_scope.h"

namespace batchfetch {

SecretScope::SecretScope(const QStringList &authHosts, const QStringList &sitemaps)
    : m_allowsAll(authHosts.contains(u"*"))
{
    QStringList bareHosts;
    for (const QString &name : authHosts) {
        m_authHosts.append(namedHost(name));
        if (!startsWithHttp(name))
            bareHosts.append(m_authHosts.last());
        if (const auto named =
                parseUrl(startsWithHttp(name) ? name : QString(QLatin1String("https://") + name.trimmed())))
            m_namedOrigins.insert(named->origin());
    }
    for (const QString &address : sitemaps) {
        auto url = parseUrl(address);
        if (!url)
            continue;
        m_sitemapHosts.append(url->host);
        // A login host that is named without a scheme takes the sitemap's scheme and port.
        for (const QString &host : bareHosts + QStringList{url->host}) {
            url->host = host;
            m_namedOrigins.insert(url->origin());
            if (url->port < 0)
                m_namedOrigins.insert(QLatin1String("https://") + url->authority());
        }
    }
}

bool SecretScope::allowsHeaders(const WebUrl &row) const
{
    return m_allowsAll || m_authHosts.isEmpty() || m_authHosts.contains(row.host);
}

bool SecretScope::allowsSecrets(const WebUrl &row, Provenance provenance) const
{
    if (m_allowsAll || !allowsHeaders(row))
        return m_allowsAll;
    if (!provenance.isFromUser)
        return m_namedOrigins.contains(row.origin());
    return !m_authHosts.isEmpty() || m_sitemapHosts.isEmpty() || m_sitemapHosts.contains(row.host);
}

bool sharesCredentials(const WebUrl &row, const WebUrl &hop)
{
    const bool upgrade = !row.secure && hop.secure && row.port < 0;
    return row.host == hop.host && row.port == hop.port && (row.secure == hop.secure || upgrade);
}

} // namespace batchfetch
