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
/// the expiry, the name and the value.
std::optional<QNetworkCookie> parseNetscapeLine(const QString &line)
{
    static const QRegularExpression fields(
        QStringLiteral(R"(\A(#HttpOnly_)?\.?([^\t]+)\t(TRUE|FALSE)\t(/[^\t]*|)\t(TRUE|FALSE)\t)"
                       R"((-?[\d.]+(?:e\+?\d+)?|)\t([^\t]*)(?:\t([^\t]*))?\z)"),
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch field = fields.match(line);
    const QString domain = field.captured(2).trimmed();
    const QString host =
        namedHost(domain.count(u':') > 1 && !domain.startsWith(u'[') ? inBracketsIfIpv6(domain) : domain);
    if (host.isEmpty())
        return std::nullopt;
    const auto isTrue = [&](int number) { return field.captured(number).toUpper() == u"TRUE"; };
    QNetworkCookie cookie(field.captured(7).toUtf8(), field.captured(8).toUtf8());
    cookie.setHttpOnly(field.hasCaptured(1));
    cookie.setDomain(isTrue(3) && !isIpAddress(host) ? QString(u'.' + host) : host);
    cookie.setPath(field.capturedLength(4) > 0 ? field.captured(4) : QStringLiteral("/"));
    cookie.setSecure(isTrue(5));
    // Some programs write milliseconds, which curl takes for a time that never comes.
    if (const double seconds = field.captured(6).toDouble(); seconds > 0 && seconds < 1e11)
        cookie.setExpirationDate(QDateTime::fromSecsSinceEpoch(static_cast<qint64>(seconds)));
    return cookie;
}

} // namespace

Fallible<QList<QNetworkCookie>> parseCookieFile(const QByteArray &bytes)
{
    constexpr QStringView headerName = u"set-cookie:";
    const QString text = QTextStream(bytes).readAll();
    QList<QNetworkCookie> cookies;
    QStringView rest = text;
    for (qsizetype number = 1; !rest.isEmpty(); ++number) {
        const QString line = takeLine(rest).trimmed().toString();
        if (line.isEmpty() || (line.startsWith(u'#') && !line.startsWith(u"#HttpOnly_")))
            continue;
        const bool isHeader = line.startsWith(headerName, Qt::CaseInsensitive);
        const auto cookie =
            isHeader ? readCookie({}, line.sliced(headerName.size()).toUtf8()) : parseNetscapeLine(line);
        if (!cookie && (line.startsWith(u'[') || line.startsWith(u'{')))
            return Problem{Text::tr("which is JSON. Export the cookies in the Netscape format")};
        if (!cookie || !isWellFormed({"Cookie", cookie->name() + cookie->value()})) {
            return Problem{Text::tr("whose line %1 is no cookie. In the Netscape format, tabs separate the "
                                    "domain, TRUE or FALSE, the path, TRUE or FALSE, the expiry, the name "
                                    "and the value")
                               .arg(formatCount(number))};
        }
        // Unlike curl, we never send a cookie to every host.
        if (cookie->domain().isEmpty())
            return Problem{Text::tr("whose line %1 names no domain").arg(formatCount(number))};
        if (!cookie->name().isEmpty() &&
            (cookie->isSessionCookie() || cookie->expirationDate() > QDateTime::currentDateTimeUtc()))
            cookies.append(*cookie);
    }
    return cookies;
}

} // namespace batchfetch
