#include "fetch/http/proxy_rules.h"

#include "base/text.h"
#include "base/url/host.h"

#include <QHostAddress>

#include <algorithm>

namespace batchfetch {
namespace {

QString firstSet(const QProcessEnvironment &environment, std::initializer_list<const char *> names)
{
    for (const char *name : names) {
        if (QString value = environment.value(QLatin1String(name)).trimmed(); !value.isEmpty())
            return value;
    }
    return {};
}

bool matchesEntry(QStringView host, QStringView entry)
{
    if (isIpAddress(host)) {
        const QHostAddress address(host.toString());
        const QString network = entry.toString().remove(u'[').remove(u']');
        return entry.contains(u'/') ? address.isInSubnet(QHostAddress::parseSubnet(network))
                                    : address == QHostAddress(network);
    }
    host = withoutFinalDot(host);
    entry = withoutFinalDot(entry).mid(entry.startsWith(u'.') ? 1 : 0);
    return host == entry || (host.endsWith(entry) && host.chopped(entry.size()).endsWith(u'.'));
}

} // namespace

Fallible<QNetworkProxy> parseProxy(const QString &text)
{
    const qsizetype schemeEnd = text.indexOf(u"://");
    const QString scheme = schemeEnd < 0 ? QStringLiteral("http") : text.first(schemeEnd).toLower();
    // It is parsed as https so that an explicit port 80 is not mistaken for a missing port.
    const QString address = text.sliced(schemeEnd < 0 ? 0 : schemeEnd + 3);
    const auto url = parseUrl(QLatin1String("https://") + address);
    const bool socks = scheme == u"socks5" || scheme == u"socks5h";
    if (url && scheme == u"https")
        return Problem{Text::tr("cannot be an https:// one; give the proxy's http:// or socks5:// address")};
    if (!url || (scheme != u"http" && !socks))
        return Problem{Text::tr("must look like http://host:port or socks5://host:port")};

    const int port = url->port >= 0 ? url->port : parseUrl(QLatin1String("http://") + address)->port;
    const QString credentials = QString::fromUtf8(url->credentials);
    return QNetworkProxy(socks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, url->host,
                         static_cast<quint16>(port >= 0 ? port : 1080), credentials.section(u':', 0, 0),
                         credentials.section(u':', 1));
}

QByteArray basicProxyLogin(const QNetworkProxy &proxy)
{
    if (proxy.user().isEmpty())
        return {};
    return "Basic " + QString(proxy.user() + u':' + proxy.password()).toUtf8().toBase64();
}

std::optional<QNetworkProxy> withPreemptiveLogin(const QNetworkProxy &proxy)
{
    if (proxy.type() != QNetworkProxy::HttpProxy || proxy.user().isEmpty())
        return std::nullopt;
    QNetworkProxy preemptive = proxy;
    preemptive.setRawHeader("Proxy-Authorization", basicProxyLogin(proxy));
    // Qt would otherwise answer a challenge with a second Proxy-Authorization header.
    preemptive.setUser({});
    preemptive.setPassword({});
    return preemptive;
}

bool applicationGoesDirect(const QUrl &url)
{
    // Asking the system can block, and Qt does not ask it about loopback.
    if (QNetworkProxyFactory::usesSystemConfiguration())
        return url.host() == u"localhost" || QHostAddress(url.host()).isLoopback();
    const QNetworkProxyQuery query(url.host(), url.port(80), url.scheme());
    return QNetworkProxyFactory::proxyForQuery(query).value(0).type() == QNetworkProxy::NoProxy;
}

ProxyRules::ProxyRules(const FetchOptions &options, const QProcessEnvironment &environment,
                       decltype(&systemProxiesFor) askSystem)
    : m_chosen(options.proxy),
      m_applicationDecides(!options.proxyFromEnvironment && !QNetworkProxyFactory::usesSystemConfiguration()),
      // HTTP_PROXY is left out on purpose: a CGI request can set it.
      m_httpProxy(firstSet(environment, {"http_proxy", "all_proxy", "ALL_PROXY"})),
      m_httpsProxy(firstSet(environment, {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})),
      m_noProxy(firstSet(environment, {"no_proxy", "NO_PROXY"})
                    .toLower()
                    .replace(u' ', u',')
                    .split(u',', Qt::SkipEmptyParts)),
      m_askSystem(askSystem)
{
}

Fallible<QNetworkProxy> ProxyRules::proxyFor(const WebUrl &url)
{
    const QNetworkProxy direct(QNetworkProxy::NoProxy);
    if (m_chosen.type() != QNetworkProxy::DefaultProxy)
        return m_chosen;
    if (m_applicationDecides)
        return QNetworkProxyFactory::proxyForQuery(QNetworkProxyQuery(url.toQUrl())).value(0, direct);

    const QString &variable = url.secure ? m_httpsProxy : m_httpProxy;
    const auto exempts = [&](const QString &entry) { return entry == u"*" || matchesEntry(url.host, entry); };
    if (isLoopbackHost(url.host) || std::ranges::any_of(m_noProxy, exempts))
        return direct;
    if (variable.isEmpty())
        return m_httpProxy.isEmpty() && m_httpsProxy.isEmpty() ? systemProxyFor(url) : direct;
    auto proxy = parseProxy(variable);
    if (!proxy)
        return Problem{Text::tr("The proxy set in the environment %1.").arg(proxy.problem().message)};
    return proxy;
}

QNetworkProxy ProxyRules::systemProxyFor(const WebUrl &url)
{
    // Asking may run a script, so each origin is asked about once. The script sees no path or query.
    const QString origin = url.origin();
    if (!m_systemProxies.contains(origin)) {
        const QList<QNetworkProxy> offered = m_askSystem(QUrl(origin));
        if (offered.isEmpty())
            return {QNetworkProxy::NoProxy};
        m_systemProxies.insert(origin, offered.first());
    }
    return m_systemProxies.value(origin);
}

} // namespace batchfetch
