#include "base/url/web_url.h"

#include "base/text.h"
#include "base/url/authority.h"
#include "base/url/host.h"
#include "base/url/password.h"
#include "base/url/path.h"
#include "base/url/scheme.h"

#include <QRegularExpression>

#include <algorithm>

namespace batchfetch {
namespace {

bool isWebScheme(QStringView scheme)
{
    return scheme.compare(u"http", Qt::CaseInsensitive) == 0 ||
           scheme.compare(u"https", Qt::CaseInsensitive) == 0;
}

bool startsWithTwoSlashes(QStringView text)
{
    return text.size() >= 2 && isSlash(text[0]) && isSlash(text[1]);
}

std::optional<Problem> checkCharacters(QStringView text)
{
    if (text.isEmpty())
        return Problem{Text::tr("This row has no URL.")};
    if (text.size() > maxUrlLength)
        return Problem{Text::tr("This is longer than 64 KiB, which is too long for a URL.")};
    for (const QChar c : text) {
        // Decoders for legacy encodings mark a bad byte with U+001A.
        if (c == QChar::ReplacementCharacter || c == u'\x1a')
            return Problem{
                Text::tr("This URL has characters that could not be read. Check the list's encoding.")};
        if (c < u' ')
            return Problem{Text::tr("A URL cannot hold a line break, a tab or another control character.")};
    }
    return std::nullopt;
}

Problem whyNotWeb(QStringView text)
{
    const QStringView scheme = schemeOf(text);
    if (isWebScheme(scheme))
        return {Text::tr("Two slashes and a host name must follow “%1:”.").arg(scheme)};
    if (text.startsWith(u'/'))
        return {Text::tr("This is only a path. Give a base URL for it, or write the whole URL.")};
    const QStringView afterScheme = text.sliced(scheme.size());
    if (afterScheme.startsWith(u"://") || scheme == u"mailto" || scheme == u"tel")
        return {Text::tr("Only http and https URLs can be fetched, not “%1:”.").arg(excerpt(scheme, 20))};
    return {Text::tr("This is not a web address. It should start with https:// or a host name.")};
}

void readCredentials(QStringView userInfo, WebUrl &url)
{
    if (userInfo == passwordMask || userInfo.endsWith(u':' + passwordMask.toString())) {
        appendSentence(url.repairs, Text::tr("The password is hidden as ***, so none was sent."));
    } else if (!userInfo.isEmpty() && userInfo != u":") {
        url.credentials = userInfo.toUtf8();
        if (!url.credentials.contains(':'))
            url.credentials += ':';
        url.credentials = QByteArray::fromPercentEncoding(encodeStrayPercents(url.credentials));
    }
}

/// With a letter for each hyphen that starts or ends a label.
QString withoutHyphensAtEdges(QStringView text)
{
    static const QRegularExpression edge(QStringLiteral(R"((?<=^|[./\\@])-|-(?=$|[.:/\\?#]))"));
    return trimTyped(text).toString().replace(edge, QStringLiteral("x"));
}

std::optional<Problem> readHostAndPort(QStringView text, WebUrl &url)
{
    const qsizetype colon = text.indexOf(u':', std::max<qsizetype>(0, text.lastIndexOf(u']')));
    if (colon >= 0 && colon + 1 < text.size()) {
        url.port = 0;
        for (const QChar digit : text.sliced(colon + 1)) {
            url.port = url.port * 10 + digit.unicode() - u'0';
            // The text is not quoted: in a mistyped URL it can be a password.
            if (!isAsciiDigit(digit) || url.port > 65535)
                return Problem{Text::tr("The port must be a number up to 65535.")};
        }
    }
    const QStringView name = colon < 0 ? text : text.first(colon);
    if (name.isEmpty())
        return Problem{Text::tr("This URL has no host name.")};
    url.host = canonicalHost(name);
    if (url.host.isEmpty() && !canonicalHost(withoutHyphensAtEdges(name)).isEmpty()) {
        return Problem{
            Text::tr("Qt cannot fetch from “%1”, since a part of the name starts or ends with a hyphen. "
                     "Try the URL in a browser.")
                .arg(excerpt(name, 80))};
    }
    if (url.host.isEmpty())
        return Problem{Text::tr("“%1” is not a host name that BatchFetch can use.").arg(excerpt(name, 80))};
    return std::nullopt;
}

/// Reads all but the path, and leaves the path in `text`.
Fallible<WebUrl> readOrigin(QStringView &text)
{
    if (auto problem = checkCharacters(text))
        return *problem;

    WebUrl url;
    const QStringView scheme = schemeOf(text);
    const bool hasScheme = isWebScheme(scheme) && startsWithTwoSlashes(text.sliced(scheme.size() + 1));
    if (hasScheme) {
        url.secure = scheme.size() == 5;
        if (text.sliced(scheme.size(), 3).contains(u'\\'))
            url.repairs = Text::tr("Read \\ after “%1:” as /.").arg(scheme);
        text = text.sliced(scheme.size() + 3);
    } else if (!startsWithHost(text)) {
        return whyNotWeb(text);
    }

    QStringView authority = authorityAtStart(text);
    text = text.sliced(authority.size());
    if (const qsizetype at = authority.lastIndexOf(u'@'); at >= 0) {
        readCredentials(authority.first(at), url);
        authority = authority.sliced(at + 1);
    }
    if (auto problem = readHostAndPort(authority, url))
        return *problem;

    if (!hasScheme) {
        url.secure = url.port < 0 ? url.host != u"localhost" && !isIpAddress(url.host) : url.port == 443;
        appendSentence(url.repairs, url.secure ? Text::tr("Added https://.") : Text::tr("Added http://."));
        url.isHttpsAssumed = url.secure && url.port < 0;
    }
    if (url.port == (url.secure ? 443 : 80))
        url.port = -1;
    return url;
}

} // namespace

int WebUrl::effectivePort() const
{
    if (port >= 0)
        return port;
    return secure ? 443 : 80;
}

QString WebUrl::authority() const
{
    QString text = host.contains(u':') ? u'[' + host + u']' : host;
    if (port >= 0)
        text += u':' + QString::number(port);
    return text;
}

QString WebUrl::origin() const
{
    return QLatin1String(secure ? "https://" : "http://") + authority();
}

QUrl WebUrl::toQUrl() const
{
    return QUrl(origin() + pathAndQuery);
}

Fallible<WebUrl> parseUrl(QStringView typed)
{
    QStringView text = trimTyped(typed);
    auto url = readOrigin(text);
    if (!url)
        return url;
    url->pathAndQuery = repairPathAndQuery(text, url->repairs);
    url->hadStrayPercent =
        !url->repairs.isEmpty() && url->pathAndQuery.count(QLatin1String("%25")) > text.count(u"%25");
    return url;
}

QString hostOf(QStringView typed)
{
    QStringView text = trimTyped(typed);
    const auto url = readOrigin(text);
    return url ? url->host : QString();
}

bool hasHostBeyondQt(QStringView typed)
{
    if (!typed.contains(u'-') || !hostOf(typed).isEmpty())
        return false;
    return !hostOf(withoutHyphensAtEdges(typed)).isEmpty();
}

QString namedHost(const QString &name)
{
    const QString host =
        hostOf(startsWithHttp(name) ? name : QString(QLatin1String("http://") + name.trimmed()));
    return host.isEmpty() ? canonicalHost(QString(u'[' + name + u']')) : host;
}

QString resolveReference(const WebUrl &base, QStringView reference)
{
    const QStringView baseScheme = base.secure ? QStringView(u"https") : QStringView(u"http");
    if (const QStringView scheme = schemeOf(reference); !scheme.isEmpty()) {
        if (scheme.compare(baseScheme, Qt::CaseInsensitive) != 0)
            return reference.toString();
        reference = reference.sliced(scheme.size() + 1);
    }
    if (startsWithTwoSlashes(reference))
        return baseScheme.toString().append(u':').append(reference);

    QStringView kept = base.pathAndQuery;
    if (!reference.isEmpty() && reference.front() != u'#') {
        kept = kept.left(kept.indexOf(u'?'));
        if (isSlash(reference.front()))
            kept = {};
        else if (reference.front() != u'?')
            kept = kept.first(kept.lastIndexOf(u'/') + 1);
    }
    return base.origin().append(kept).append(reference);
}

bool startsWithHttp(QStringView text)
{
    return text.startsWith(u"http://", Qt::CaseInsensitive) ||
           text.startsWith(u"https://", Qt::CaseInsensitive);
}

} // namespace batchfetch
