#include "runs/settings/cookie_file.h"

#include "base/text.h"
#include "base/url/host.h"
#include "fetch/http/cookie_jar.h"
#include "fetch/validation.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTextStream>

namespace batchfetch {
namespace {

/// The fields are the domain, whether subdomains share the cookie, the path, whether it is only for https,
/// the expiry, the name and the value. Like curl, it does without the path and the value.
std::optional<QNetworkCookie> parseNetscapeLine(const QByteArray &line)
{
    static const QRegularExpression fields(
        QStringLiteral(R"(\A(#HttpOnly_)?\.?([^\t]+)\t(TRUE|FALSE)\t(?:(/[^\t]*|)\t)?(TRUE|FALSE)\t)"
                       R"((-?[\d.]+(?:e\+?\d+)?|)\t([^\t]*)(?:\t([^\t]*))?\z)"),
        QRegularExpression::CaseInsensitiveOption);
    // A cookie is bytes, which Latin-1 keeps as they are.
    const QRegularExpressionMatch field = fields.match(QString::fromLatin1(line));
    const auto text = [&](int number) { return QString::fromUtf8(field.captured(number).toLatin1()); };
    const QString domain = text(2).trimmed();
    const QString host =
        namedHost(domain.count(u':') > 1 && !domain.startsWith(u'[') ? inBracketsIfIpv6(domain) : domain);
    if (host.isEmpty())
        return std::nullopt;
    const auto isTrue = [&](int number) { return field.captured(number).toUpper() == u"TRUE"; };
    QNetworkCookie cookie(field.captured(7).toLatin1().trimmed(), field.captured(8).toLatin1());
    cookie.setHttpOnly(field.hasCaptured(1));
    cookie.setDomain(isTrue(3) && !isIpAddress(host) ? QString(u'.' + host) : host);
    cookie.setPath(field.capturedLength(4) > 0 ? text(4) : QStringLiteral("/"));
    cookie.setSecure(isTrue(5));
    // Some programs write milliseconds, which curl takes for a time that never comes.
    if (const double seconds = field.captured(6).toDouble(); seconds > 0 && seconds < 1e11)
        cookie.setExpirationDate(QDateTime::fromSecsSinceEpoch(static_cast<qint64>(seconds)));
    return cookie;
}

std::optional<QNetworkCookie> parseCookieLine(const QByteArray &line)
{
    const QByteArray headerName = "set-cookie:";
    const bool isHeader = line.toLower().startsWith(headerName);
    auto cookie = isHeader ? readCookie({}, line.sliced(headerName.size())) : parseNetscapeLine(line);
    // Unlike curl, we never send a cookie to every host.
    if (!cookie || cookie->name().isEmpty() || cookie->domain().isEmpty() ||
        !isWellFormed({"Cookie", cookie->name() + cookie->value()}))
        return std::nullopt;
    return cookie;
}

} // namespace

Fallible<CookieFile> parseCookieFile(const QByteArray &bytes)
{
    const bool hasMark = QStringConverter::encodingForData(bytes).has_value();
    const QByteArrayList lines = QByteArray(hasMark ? QTextStream(bytes).readAll().toUtf8() : bytes)
                                     .replace("\r\n", "\n")
                                     .replace('\r', '\n')
                                     .split('\n');
    QList<QNetworkCookie> cookies;
    QHash<QString, qsizetype> places;
    QList<qsizetype> badLines;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QByteArray line = lines[index].trimmed();
        if (line.isEmpty() || (line.startsWith('#') && !line.startsWith("#HttpOnly_")))
            continue;
        if (const auto cookie = parseCookieLine(line)) {
            // A later line replaces an earlier one, even if it has expired.
            const QString key = cookie->domain() + cookie->path() + u'\t' + QLatin1String(cookie->name());
            if (!places.contains(key))
                places.insert(key, places.size());
            cookies.resize(places.size());
            cookies[places[key]] = *cookie;
        } else {
            badLines.append(index + 1);
        }
    }
    if (cookies.isEmpty() && !badLines.isEmpty()) {
        if (const char first = lines[badLines.first() - 1].trimmed().front(); first == '[' || first == '{')
            return Problem{Text::tr("which is JSON. Export the cookies in the Netscape format")};
        return Problem{
            Text::tr(
                "whose line %1 is no cookie, and nor is any other. In the Netscape format, tabs separate the "
                "domain, TRUE or FALSE, the path, TRUE or FALSE, the expiry, the name and the value")
                .arg(formatCount(badLines.first()))};
    }
    cookies.removeIf([now = QDateTime::currentDateTimeUtc()](const QNetworkCookie &cookie) {
        return !cookie.isSessionCookie() && cookie.expirationDate() <= now;
    });
    return CookieFile{cookies, badLines};
}

} // namespace batchfetch
