#pragma once

#include <batchfetch/problem.h>

#include <QUrl>

namespace batchfetch {

inline constexpr qsizetype maxUrlLength = qsizetype{64} * 1024;

/// An http or https URL, read as a browser reads it.
struct WebUrl {
    bool secure = false;
    /// The host is in lower-case ASCII. An IPv6 address has no brackets.
    QString host;
    /// The port is -1 if it is the scheme's default.
    int port = -1;
    QString pathAndQuery;
    /// The credentials are "name:password", or empty.
    QByteArray credentials;
    /// Sentences that tell the user what was changed in the typed text.
    QString repairs;
    /// The URL was typed with neither a scheme nor a port.
    bool isHttpsAssumed = false;
    /// The URL had a % that starts no escape. A browser sends that unchanged, but Qt cannot.
    bool hadStrayPercent = false;

    [[nodiscard]] int effectivePort() const { return port >= 0 ? port : secure ? 443 : 80; }
    /// These return texts such as "example.test:8443" and "https://example.test:8443".
    [[nodiscard]] QString authority() const;
    [[nodiscard]] QString origin() const;
    [[nodiscard]] QString path() const { return pathAndQuery.section(u'?', 0, 0); }
    [[nodiscard]] QString decodedPath() const { return QUrl::fromPercentEncoding(path().toUtf8()); }
    /// The QUrl has no credentials or fragment.
    [[nodiscard]] QUrl toQUrl() const { return QUrl(origin() + pathAndQuery); }
    [[nodiscard]] QString asSent() const { return toQUrl().toString(QUrl::FullyEncoded); }
};

/// Parses a URL that a person typed, after trimming and repairing it.
Fallible<WebUrl> parseUrl(QStringView typed);
/// A faster parseUrl(typed)->host. It returns an empty string for an invalid URL.
QString hostOf(QStringView typed);
/// Whether parseUrl() fails only because Qt rejects a host that browsers accept, such as a-.example.com.
bool hasHostThatQtRejects(QStringView typed);
/// Returns the host of a name, a name with a port or a URL, or an empty string if there is none.
QString namedHost(const QString &name);
/// Resolves a link on the page at `base` to an absolute URL.
QString resolveReference(const WebUrl &base, QStringView reference);

/// Returns the text before the path of an absolute URL, without parsing it.
inline QString originOf(const QString &url)
{
    return url.section(u'/', 0, 2);
}

/// Returns the fragment of a typed URL with its "#", or an empty string.
QString fragmentOf(QStringView typed);

/// Returns the URL as a link to it should be written: encoded, with its fragment, and without credentials. It
/// returns an empty string for anything but a valid http or https URL.
QString linkTo(QStringView typed);

bool startsWithHttp(QStringView text);
/// The credentials, host and port with which `text` starts.
QStringView authorityAtStart(QStringView text);

/// The scheme that `text` starts with, without its colon.
QStringView schemeOf(QStringView text);

/// Whether it is a link with a scheme other than http and https, such as mailto:me or editor://open. A
/// mistyped htp:// is not, and neither is a host with a port.
bool isNonWebLink(QStringView text);
/// For a document's link that has a scheme. A mistyped htp: is meant for the web, and mailto: is not.
inline bool isMeantForTheWeb(QStringView link)
{
    return link.startsWith(u"ht", Qt::CaseInsensitive) || link.startsWith(u"ttp");
}
/// Whether a browser would hand the link to an application. That excludes file:, data: and javascript:.
bool isAppLink(QStringView text);

/// Browsers read a backslash in a web URL as a slash.
constexpr bool isSlash(QChar c)
{
    return c == u'/' || c == u'\\';
}

} // namespace batchfetch
