#include "base/url/host.h"

#include "base/text.h"

#include <QUrl>

#include <algorithm>

namespace batchfetch {
namespace {

constexpr qsizetype longestHost = 1024;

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

/// Nearly every host is one of these, and asking QUrl about each of a million would take seconds.
bool isPlainName(QStringView host)
{
    constexpr qsizetype longestLabel = 63;
    qsizetype labelStart = 0;
    bool afterMark = true;
    for (qsizetype i = 0; i < host.size(); ++i) {
        const bool isMark = host[i] == u'.' || host[i] == u'-';
        if (isMark ? afterMark : !isAsciiLetter(host[i]) && !isAsciiDigit(host[i]))
            return false;
        afterMark = isMark;
        if (host[i] == u'.')
            labelStart = i + 1;
        else if (i - labelStart >= longestLabel)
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
    if (name.endsWith(u'.'))
        name.chop(1);
    const qsizetype dot = name.lastIndexOf(u'.');
    return dot > 0 && dot + 1 < name.size() && name[dot + 1].isLetter() && name.front() != u'.' &&
           !name.contains(u"..");
}

} // namespace

QString canonicalHost(QStringView host)
{
    if (host.isEmpty() || host.size() > longestHost)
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
    text = text.left(longestHost);
    qsizetype end = 0;
    if (text.startsWith(u'[')) {
        end = text.indexOf(u']') + 1;
        if (!canonicalHost(text.first(end)).contains(u':'))
            return false;
    } else {
        end = std::find_if_not(text.begin(), text.end(), isNameCharacter) - text.begin();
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

} // namespace batchfetch
