#pragma once

#include "support/fallible.h"
#include "url/web_url.h"

#include <QNetworkProxy>
#include <QProcessEnvironment>

namespace batchfetch {

/// Reads http://[name:password@]host[:port] or socks5://…, with curl's defaults: http, and port 1080.
Fallible<QNetworkProxy> parseProxy(const QString &text);

/// Chooses the proxy for each request. Qt's own reading of the environment differs between versions, and on
/// 6.4 it blocks on a name lookup, so the variables are read here, as curl reads them.
class ProxyRules {
public:
    /// `chosen` applies to every host unless it is a DefaultProxy.
    ProxyRules(QNetworkProxy chosen, const QProcessEnvironment &environment);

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
