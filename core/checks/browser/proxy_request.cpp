#include "checks/browser/proxy_request.h"

#include "fetch/http/proxy_rules.h"

namespace batchfetch {

std::optional<ProxyRequest> ProxyRequest::parse(const QByteArray &head)
{
    QByteArrayList lines = head.split('\n');
    const QByteArrayList words = lines.takeFirst().split(' ');
    ProxyRequest request{words.value(0), words.value(1)};
    const QString target = QString::fromLatin1(request.target);
    // A tunnel has no scheme, and a WebSocket gets one on any port.
    const QLatin1String scheme(target.endsWith(u":80") ? "http://" : "https://");
    const auto url = parseUrl(request.isTunnel() ? QString(scheme + target) : originOf(target));
    if (!url || (!request.isTunnel() && !target.startsWith(u"http://")))
        return std::nullopt;
    request.url = *url;
    for (const QByteArray &line : std::as_const(lines)) {
        const QByteArray name = line.left(line.indexOf(':')).toLower();
        const QByteArray value = line.mid(name.size() + 1).trimmed();
        if (name == "content-length")
            request.bodySize = std::max<qint64>(0, value.toLongLong());
        if (name == "proxy-authorization")
            request.login = value;
        else
            request.headers +=
                (name == "proxy-connection" ? "Connection: " + value : line.trimmed()) + "\r\n";
    }
    return request;
}

QByteArray ProxyRequest::headFor(const Hop &hop) const
{
    const QByteArray path = target.mid(target.indexOf('/', qstrlen("http://")));
    const QByteArray ownLogin = hop.isForwarded() ? basicProxyLogin(hop.proxy) : QByteArray();
    return method + ' ' + (hop.isForwarded() ? target : path) + " HTTP/1.1\r\n" + headers +
           (ownLogin.isEmpty() ? QByteArray() : QByteArray("Proxy-Authorization: " + ownLogin + "\r\n")) +
           "\r\n";
}

} // namespace batchfetch
