#include "base/url/web_url.h"

#include "base/text.h"
#include "base/url/host.h"
#include "base/url/password.h"

#include <QList>
#include <QRegularExpression>

#include <algorithm>
#include <cctype>

namespace batchfetch {
namespace {

/// Encodes each % that starts no escape as %25. Qt would otherwise re-encode every escape next to it.
QByteArray encodeStrayPercents(const QByteArray &text)
{
    const auto isHex = [&](qsizetype i) {
        return i < text.size() && std::isxdigit(static_cast<unsigned char>(text[i])) != 0;
    };
    QByteArray encoded;
    encoded.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        encoded += text[i];
        if (text[i] == '%' && !(isHex(i + 1) && isHex(i + 2)))
            encoded += "25";
    }
    return encoded;
}

/// Returns 1 for "." and 2 for "..", even if they are percent-encoded, and 0 for any other segment.
qsizetype dotsIn(QStringView segment)
{
    if (segment.size() > 6)
        return 0;
    const QString plain =
        segment.toString().replace(QLatin1String("%2e"), QLatin1String("."), Qt::CaseInsensitive);
    return plain == u"." || plain == u".." ? plain.size() : 0;
}

QString removeDotSegments(const QString &path)
{
    if (!path.contains(u"/.") && !path.contains(u"/%2"))
        return path;
    QList<QStringView> kept;
    qsizetype dots = 0;
    for (const QStringView segment : QStringView(path).sliced(1).tokenize(u'/')) {
        dots = dotsIn(segment);
        if (dots == 0)
            kept.append(segment);
        else if (dots == 2 && !kept.isEmpty())
            kept.removeLast();
    }
    QString resolved;
    for (const QStringView segment : std::as_const(kept))
        resolved.append(u'/').append(segment);
    return dots > 0 ? resolved + u'/' : resolved;
}

/// Removes the fragment and dot segments, and encodes what QUrl would misread. Sentences about the changes
/// that the user should know of are added to `repairs`.
QString repairPathAndQuery(QStringView typed, QString &repairs)
{
    typed = typed.left(typed.indexOf(u'#'));
    const QStringView typedPath = typed.left(typed.indexOf(u'?'));
    QString path = typedPath.isEmpty() ? QStringLiteral("/") : typedPath.toString();
    if (path.contains(u'\\')) {
        path.replace(u'\\', u'/');
        appendSentence(repairs, Text::tr("Changed \\ to /."));
    }

    QString result = removeDotSegments(path).append(typed.sliced(typedPath.size()));
    if (result.contains(u'%')) {
        const QByteArray bytes = result.toUtf8();
        if (const QByteArray encoded = encodeStrayPercents(bytes); encoded != bytes) {
            result = QString::fromUtf8(encoded);
            appendSentence(repairs, Text::tr("Encoded a stray % as %25."));
        }
    }
    if (result.contains(u' ')) {
        result.replace(u' ', QLatin1String("%20"));
        appendSentence(repairs, Text::tr("Encoded a space as %20."));
    }
    return result;
}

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

/// Replaces each hyphen that starts or ends a label with a letter.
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

QRegularExpression fullMatch(const char *pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(QLatin1String(pattern)));
}

/// Whether it is http or https, has only their letters, or differs from one of them in one letter.
bool resemblesHttp(const QString &scheme)
{
    static const QRegularExpression typo = fullMatch(
        R"([htps]{3,}|[a-z]*http[a-z]*|(.ttp|h.tp|ht.p|htt.|h.ttp|ht.tp|htt.p|hxxp|h..p)s?|h[a-z]?|www)");
    return typo.match(scheme).hasMatch();
}

} // namespace

QString WebUrl::authority() const
{
    return inBracketsIfIpv6(host) + (port >= 0 ? u':' + QString::number(port) : QString());
}

QString WebUrl::origin() const
{
    return QLatin1String(secure ? "https://" : "http://") + authority();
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

bool hasHostThatQtRejects(QStringView typed)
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

QString fragmentOf(QStringView typed)
{
    const qsizetype hash = typed.indexOf(u'#');
    return hash < 0 ? QString() : trimTyped(typed).toString().section(u'#', 1).prepend(u'#');
}

QString linkTo(QStringView typed)
{
    const auto url = parseUrl(typed);
    if (!url)
        return {};
    // The fragment's own escapes must stay as they are.
    return url->asSent() +
           QLatin1String(QUrl::toPercentEncoding(fragmentOf(typed), "#/?:@!$&'()*+,;=").replace("%25", "%"));
}

bool startsWithHttp(QStringView text)
{
    return text.startsWith(u"http://", Qt::CaseInsensitive) ||
           text.startsWith(u"https://", Qt::CaseInsensitive);
}

QStringView authorityAtStart(QStringView text)
{
    const auto endsIt = [](QChar c) { return isSlash(c) || c == u'?' || c == u'#'; };
    return {text.begin(), std::ranges::find_if(text, endsIt)};
}

QStringView schemeOf(QStringView text)
{
    const auto *end = std::ranges::find_if_not(text, [](QChar c) {
        return isAsciiLetter(c) || isAsciiDigit(c) || c == u'+' || c == u'-' || c == u'.';
    });
    const bool found = end != text.end() && *end == u':' && isAsciiLetter(text.front());
    return found ? QStringView(text.begin(), end) : QStringView();
}

bool isNonWebLink(QStringView text)
{
    // This is the fast path for nearly every row of a list.
    if (text.startsWith(u"http:") || text.startsWith(u"https:"))
        return false;
    // These are links whatever follows the colon, even a number, a space or a web URL.
    static const QRegularExpression wellKnown =
        fullMatch("about|blob|callto|cid|data|doi|facetime|fax|feed|file|geo|intent|javascript|magnet|mailto|"
                  "maps|mms|news|sips?|skype|sms|ssh|tel|tg|whatsapp|xmpp");
    static const QRegularExpression form = fullMatch(
        // The first form is scheme://anything.
        R"([^:]{2,}://.*)"
        // The second is an application's scheme with a hyphen or a reversed domain, but not a host and port.
        R"(|(?:[^:.]+-[^:.]+|(?:com|org|net|io)\.[^:]+):\D\S*)"
        // The third is one word, but not a host and port, a login, a drive letter or a label such as "url:".
        R"(|(?!url:|link:|site:)[^:.]{2,}:(?!\d|[^/?]*@|https?:)\S+)");
    const QString start = text.left(200).toString().toLower();
    const QString scheme = schemeOf(start).toString();
    return wellKnown.match(scheme).hasMatch() ||
           (!scheme.isEmpty() && !resemblesHttp(scheme) && form.match(start).hasMatch());
}

bool isAppLink(QStringView text)
{
    static const QRegularExpression browserSchemes =
        fullMatch("about|blob|data|file|javascript|vbscript|view-source");
    return isNonWebLink(text) && !browserSchemes.match(schemeOf(text).toString().toLower()).hasMatch();
}

} // namespace batchfetch
