#pragma once

#include "base/url/web_url.h"

#include <batchfetch/fetch_options.h>
#include <batchfetch/problem.h>

#include <QNetworkProxy>
#include <QProcessEnvironment>

namespace batchfetch {

/// Reads http://[name:password@]host[:port] or socks5://…, with curl's defaults: http, and port 1080.
Fallible<QNetworkProxy> parseProxy(const QString &text);

/// The value of Proxy-Authorization. Empty if the proxy has no user.
QByteArray basicProxyLogin(const QNetworkProxy &proxy);
/// An HTTP proxy whose CONNECT brings the login unasked and in UTF-8. Qt would wait for a challenge, and
/// answer it in Latin-1. Nothing for any other proxy, or one with no login.
std::optional<QNetworkProxy> loggingInUnasked(const QNetworkProxy &proxy);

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
