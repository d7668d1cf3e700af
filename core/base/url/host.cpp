#include "base/url/host.h"

#include "base/text.h"

#include <QNetworkCookie>
#include <QNetworkCookieJar>
#include <QUrl>

#include <algorithm>
#include <array>

namespace batchfetch {
namespace {

constexpr qsizetype maxHostLength = 1024;

bool isIpv4(QStringView host)
{
    int dots = 0;
    int number = -1;
    for (const QChar c : host) {
        if (c == u'.' && number >= 0) {
            ++dots;
            number = -1;
        } else if (isAsciiDigit(c) && number != 0 && number <= 25) { // a leading 0 would mean octal
            number = std::max(number, 0) * 10 + c.unicode() - u'0';
            if (number > 255)
                return false;
        } else {
            return false;
        }
    }
    return dots == 3 && number >= 0;
}

/// A fast path for ordinary host names, because asking QUrl about a million of them would take seconds.
bool isPlainName(QStringView host)
{
    constexpr qsizetype maxLabelLength = 63;
    qsizetype labelStart = 0;
    bool afterMark = true;
    for (qsizetype i = 0; i < host.size(); ++i) {
        const bool isMark = host[i] == u'.' || host[i] == u'-';
        if (isMark ? afterMark : !isAsciiLetter(host[i]) && !isAsciiDigit(host[i]))
            return false;
        afterMark = isMark;
        if (host[i] == u'.')
            labelStart = i + 1;
        else if (i - labelStart >= maxLabelLength)
            return false;
    }
    return !afterMark && host.size() < 254 && isAsciiLetter(host[labelStart]);
}

bool isNameCharacter(QChar c)
{
    return c.isLetterOrNumber() || c.isMark() || c == u'-' || c == u'_' || c == u'.';
}

bool looksLikeName(QStringView name)
{
    if (name.compare(u"localhost", Qt::CaseInsensitive) == 0 || isIpv4(name))
        return true;
    name = withoutFinalDot(name);
    const qsizetype dot = name.lastIndexOf(u'.');
    return dot > 0 && dot + 1 < name.size() && name[dot + 1].isLetter() && name.front() != u'.' &&
           !name.contains(u"..");
}

QHostAddress withoutIpv6Mapping(const QHostAddress &address)
{
    bool isIpv4 = false;
    const quint32 ipv4 = address.toIPv4Address(&isIpv4);
    return isIpv4 ? QHostAddress(ipv4) : address;
}

/// Qt offers its public suffix list only through the rule that no cookie may be set for such a suffix.
class PublicSuffixes : QNetworkCookieJar {
public:
    [[nodiscard]] bool contains(const QString &domain) const
    {
        QNetworkCookie cookie("a");
        cookie.setDomain(u'.' + domain);
        return !validateCookie(cookie, QUrl(QLatin1String("http://a.") + domain));
    }
};

} // namespace

QString canonicalHost(QStringView host)
{
    if (host.isEmpty() || host.size() > maxHostLength)
        return {};
    if (isIpv4(host) || isPlainName(host))
        return host.toString().toLower();

    QString name = QUrl::fromPercentEncoding(host.toUtf8());
    if (!name.startsWith(u'[')) {
        name = QString::fromLatin1(QUrl::toAce(name));
        // Browsers read "1.2.3.4." as an address; QUrl would look it up as a name.
        if (name.endsWith(u'.') && name.size() > 1 && isAsciiDigit(name.at(name.size() - 2))) {
            if (QString address = canonicalHost(QStringView(name).chopped(1)); isIpv4(address))
                return address;
        }
    }
    QUrl url;
    url.setHost(name, QUrl::TolerantMode);
    return url.isValid() ? url.host(QUrl::FullyEncoded) : QString();
}

bool startsWithHost(QStringView text)
{
    text = text.left(maxHostLength);
    qsizetype end = 0;
    if (text.startsWith(u'[')) {
        end = text.indexOf(u']') + 1;
        if (!canonicalHost(text.first(end)).contains(u':'))
            return false;
    } else {
        end = std::ranges::find_if_not(text, isNameCharacter) - text.begin();
        if (!looksLikeName(text.first(end)))
            return false;
    }
    if (end + 1 < text.size() && text[end] == u':' && isAsciiDigit(text[end + 1]))
        end = std::find_if_not(text.begin() + end + 1, text.end(), isAsciiDigit) - text.begin();
    return end == text.size() || text[end].isSpace() || QStringView(u"/\\?#").contains(text[end]);
}

bool isIpAddress(QStringView host)
{
    return host.contains(u':') || isIpv4(host);
}

bool isUnspecified(const QHostAddress &address)
{
    // Qt converts :: to 0.0.0.0 too.
    return withoutIpv6Mapping(address) == QHostAddress::AnyIPv4;
}

bool isPrivate(const QHostAddress &address)
{
    const auto subnet = [](const char *text) { return QHostAddress::parseSubnet(QLatin1String(text)); };
    static const std::array subnets{
        subnet("0.0.0.0/8"),      subnet("10.0.0.0/8"),    subnet("100.64.0.0/10"),  subnet("127.0.0.0/8"),
        subnet("169.254.0.0/16"), subnet("172.16.0.0/12"), subnet("192.168.0.0/16"), subnet("::1/128"),
        subnet("fc00::/7"),       subnet("fe80::/10")};
    const QHostAddress plain = withoutIpv6Mapping(address);
    return std::ranges::any_of(subnets, [&](const auto &each) { return plain.isInSubnet(each); });
}

bool isLoopbackHost(const QString &host)
{
    const QStringView name = withoutFinalDot(host);
    return name == u"localhost" || name.endsWith(u".localhost") || QHostAddress(host).isLoopback();
}

bool isPrivateServer(const QString &host, const QHostAddress &address)
{
    return address.isNull() ? isLoopbackHost(host) || isPrivate(QHostAddress(host)) : isPrivate(address);
}

QString siteOf(const QString &host)
{
    if (isIpAddress(host))
        return host;
    const PublicSuffixes suffixes;
    const QStringList labels = host.split(u'.', Qt::SkipEmptyParts);
    // The longest suffix counts, because s3.amazonaws.com is a public suffix although amazonaws.com is not.
    for (qsizetype first = 0; first + 2 < labels.size(); ++first) {
        if (suffixes.contains(labels.mid(first + 1).join(u'.')))
            return labels.mid(first).join(u'.');
    }
    return labels.mid(std::max<qsizetype>(0, labels.size() - 2)).join(u'.');
}

} // namespace batchfetch
