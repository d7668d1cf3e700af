#include "fetch/http/cookie_jar.h"

#include "base/url/host.h"

#include <QDateTime>
#include <QNetworkCookie>
#include <QRegularExpression>

namespace batchfetch {
namespace {

QString cookiePathOf(const WebUrl &url)
{
    return url.toQUrl().path(QUrl::FullyEncoded);
}

/// Implements RFC 6265, section 5.1.4.
QString defaultPath(const WebUrl &url)
{
    const QString path = cookiePathOf(url);
    return path.left(std::max<qsizetype>(1, path.lastIndexOf(u'/')));
}

bool matchesPath(const QString &path, const QString &scope)
{
    return path.startsWith(scope) &&
           (path.size() == scope.size() || scope.endsWith(u'/') || path.at(scope.size()) == u'/');
}

/// Qt puts a dot before the domain of a cookie that subdomains share.
bool matchesDomain(const QString &host, const QString &scope)
{
    return scope.startsWith(u'.') ? QString(u'.' + host).endsWith(scope) : host == scope;
}

} // namespace

GivenCookies::GivenCookies(const QList<QNetworkCookie> &cookies)
{
    for (const QNetworkCookie &cookie : cookies)
        m_bySite[siteOfCookie(cookie)].append(cookie);
}

QList<QNetworkCookie> GivenCookies::take(const QString &host, QStringList &takenSites) const
{
    const QString site = m_bySite.isEmpty() ? QString() : siteOf(host);
    if (site.isEmpty() || takenSites.contains(site))
        return {};
    takenSites.append(site);
    return m_bySite.value(site);
}

QString siteOfCookie(const QNetworkCookie &cookie)
{
    return siteOf(cookie.domain().mid(cookie.domain().startsWith(u'.') ? 1 : 0));
}

/// Implements RFC 6265, section 5.2. A malformed attribute is ignored, whereas Qt would drop the cookie.
QNetworkCookie readCookie(const WebUrl &from, const QByteArray &setCookie)
{
    const auto halves = [](const QByteArray &part) {
        const qsizetype equals = part.contains('=') ? part.indexOf('=') : part.size();
        return std::pair(part.first(equals).trimmed(), part.mid(equals + 1).trimmed());
    };
    QByteArrayList parts = setCookie.split(';');
    if (!parts.first().contains('='))
        return QNetworkCookie();
    auto cookie = std::make_from_tuple<QNetworkCookie>(halves(parts.takeFirst()));
    cookie.setDomain(from.host);
    cookie.setPath(defaultPath(from));

    static const QRegularExpression integer(QStringLiteral(R"(\A-?\d+\z)"));
    QDateTime byMaxAge;
    for (const QByteArray &part : std::as_const(parts)) {
        const QByteArray name = halves(part).first.toLower();
        const QString value = QString::fromLatin1(halves(part).second);
        if (name == "max-age" && integer.match(value).hasMatch()) {
            const double seconds = std::min(value.toDouble(), 1e9);
            byMaxAge =
                QDateTime::currentDateTimeUtc().addSecs(seconds > 0 ? static_cast<qint64>(seconds) : -1);
        } else if (name == "expires") {
            if (const QDateTime end = QNetworkCookie::parseCookies("a=b;" + part).value(0).expirationDate();
                end.isValid())
                cookie.setExpirationDate(end);
        } else if (name == "domain" && !value.isEmpty()) {
            const QString domain = value.toLower().mid(value.startsWith(u'.') ? 1 : 0);
            // A single label is a public suffix even where Qt's list lacks it.
            const bool isShared = domain.contains(u'.') && !isIpAddress(from.host);
            cookie.setDomain(isShared ? QString(u'.' + domain) : domain);
        } else if (name == "path") {
            cookie.setPath(value.startsWith(u'/') ? value : defaultPath(from));
        } else if (name == "secure") {
            cookie.setSecure(true);
        }
    }
    if (byMaxAge.isValid())
        cookie.setExpirationDate(byMaxAge);
    return cookie;
}

void CookieJar::store(const WebUrl &from, const QByteArray &setCookie)
{
    const QNetworkCookie cookie = readCookie(from, setCookie);
    if (!cookie.name().isEmpty() && !setCookie.contains('\r') && matchesDomain(from.host, cookie.domain()) &&
        (!cookie.domain().startsWith(u'.') || validateCookie(cookie, QUrl(from.origin()))))
        insertCookie(cookie);
}

QByteArray CookieJar::headerFor(const WebUrl &url) const
{
    const QString path = cookiePathOf(url);
    // Browsers count loopback as a secure context.
    const bool isSecure = url.secure || isLoopbackHost(url.host);
    QList<QNetworkCookie> cookies = allCookies();
    cookies.removeIf([&](const QNetworkCookie &cookie) {
        return !matchesDomain(url.host, cookie.domain()) || !matchesPath(path, cookie.path()) ||
               (cookie.isSecure() && !isSecure) ||
               (!cookie.isSessionCookie() && cookie.expirationDate() < QDateTime::currentDateTimeUtc());
    });
    std::stable_sort(cookies.begin(), cookies.end(),
                     [](const auto &a, const auto &b) { return a.path().size() > b.path().size(); });
    QByteArrayList pairs;
    for (const QNetworkCookie &cookie : std::as_const(cookies))
        pairs.append(cookie.toRawForm(QNetworkCookie::NameAndValueOnly));
    return pairs.join("; ");
}

QSet<QString> CookieJar::contents() const
{
    QSet<QString> all;
    const QList<QNetworkCookie> cookies = allCookies();
    for (const QNetworkCookie &cookie : cookies)
        all.insert(cookie.domain() + cookie.path() + u' ' +
                   QLatin1String(cookie.toRawForm(QNetworkCookie::NameAndValueOnly)));
    return all;
}

} // namespace batchfetch
