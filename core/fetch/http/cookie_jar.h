#pragma once

#include "base/url/web_url.h"

#include <QNetworkCookie>
#include <QNetworkCookieJar>
#include <QSet>

namespace batchfetch {

/// The cookies that the user has given, by site. A file from a browser has thousands, and a row needs few.
class GivenCookies {
public:
    explicit GivenCookies(const QList<QNetworkCookie> &cookies);

    /// Returns those of the host's site, unless `takenSites` has that site. It has it afterwards.
    QList<QNetworkCookie> take(const QString &host, QStringList &takenSites) const;

private:
    QHash<QString, QList<QNetworkCookie>> m_bySite;
};

/// Returns the site that the cookie's domain belongs to. See siteOf().
QString siteOfCookie(const QNetworkCookie &cookie);
/// Reads the value of a Set-Cookie header. A cookie that is malformed has no name.
QNetworkCookie readCookie(const WebUrl &from, const QByteArray &setCookie);

/// Handles cookies according to RFC 6265. Qt's jar stores them and validates their domains, but its rules for
/// paths and Max-Age differ from the RFC.
class CookieJar : private QNetworkCookieJar {
public:
    using QNetworkCookieJar::insertCookie;
    void store(const WebUrl &from, const QByteArray &setCookie);
    /// The value of the Cookie header for `url`.
    [[nodiscard]] QByteArray headerFor(const WebUrl &url) const;
    /// Returns a value that is equal for two jars with the same cookies.
    [[nodiscard]] QSet<QString> contents() const;
};

} // namespace batchfetch
