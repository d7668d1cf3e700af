#pragma once

#include <batchfetch/fetch_options.h>

#include "support/fallible.h"
#include "url/web_url.h"

#include <QNetworkProxy>
#include <QProcessEnvironment>

namespace batchfetch {

/// Reads http://[name:password@]host[:port] or socks5://…, with curl's defaults: http, and port 1080.
Fallible<QNetworkProxy> parseProxy(const QString &text);

/// Whether a socket that is left to the application's proxy settings is sure to reach `url` directly.
bool applicationGoesDirect(const QUrl &url);

/// Chooses the proxy for each request. Qt's own reading of the environment differs between versions, and on
/// 6.4 it blocks on a name lookup, so the variables are read here, as curl reads them.
class ProxyRules {
public:
    ProxyRules(const FetchOptions &options, const QProcessEnvironment &environment);

    /// Never a DefaultProxy. Fails if the variable that applies cannot be used.
    Fallible<QNetworkProxy> proxyFor(const WebUrl &url) const;

private:
    [[nodiscard]] bool bypasses(const QString &host) const;

    QNetworkProxy m_chosen;
    bool m_applicationDecides;
    QString m_httpProxy;
    QString m_httpsProxy;
    QStringList m_noProxy;
};

} // namespace batchfetch
