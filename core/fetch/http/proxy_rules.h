#pragma once

#include "base/url/web_url.h"
#include "system/conventions.h"

#include <batchfetch/fetch_options.h>
#include <batchfetch/problem.h>

#include <QNetworkProxy>
#include <QProcessEnvironment>

namespace batchfetch {

/// Reads http://[name:password@]host[:port] or socks5://…, with curl's defaults: http, and port 1080.
Fallible<QNetworkProxy> parseProxy(const QString &text);

/// Returns the value of Proxy-Authorization, which is empty if the proxy has no user name.
QByteArray basicProxyLogin(const QNetworkProxy &proxy);
/// Returns a copy of an HTTP proxy that sends its login with the first CONNECT, in UTF-8. Qt would wait for a
/// challenge and answer it in Latin-1. Returns nothing for a SOCKS proxy or one without a login.
std::optional<QNetworkProxy> withPreemptiveLogin(const QNetworkProxy &proxy);

/// Whether the application's proxy settings are certain to connect to `url` directly.
bool applicationGoesDirect(const QUrl &url);

/// Chooses the proxy for each request. Qt's own reading of the environment differs between versions, and on
/// 6.4 it blocks on a name lookup, so the variables are read here, as curl reads them. If none is set, the
/// system's settings apply.
class ProxyRules {
public:
    ProxyRules(const FetchOptions &options, const QProcessEnvironment &environment,
               decltype(&systemProxiesFor) askSystem = systemProxiesFor);

    /// Never returns a DefaultProxy. It fails if the environment variable that applies is invalid.
    Fallible<QNetworkProxy> proxyFor(const WebUrl &url);

private:
    QNetworkProxy systemProxyFor(const WebUrl &url);

    QNetworkProxy m_chosen;
    bool m_applicationDecides;
    QString m_httpProxy;
    QString m_httpsProxy;
    QStringList m_noProxy;
    decltype(&systemProxiesFor) m_askSystem;
    QHash<QString, QNetworkProxy> m_systemProxies;
};

} // namespace batchfetch
