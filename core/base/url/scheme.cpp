#include "base/url/scheme.h"

#include "base/text.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

QRegularExpression wholeText(const char *pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(QLatin1String(pattern)));
}

/// Whether it is http or https, has only their letters, or differs from one of them in one letter.
bool resemblesHttp(const QString &scheme)
{
    static const QRegularExpression typo = wholeText(
        R"([htps]{3,}|[a-z]*http[a-z]*|(.ttp|h.tp|ht.p|htt.|h.ttp|ht.tp|htt.p|hxxp|h..p)s?|h[a-z]?|www)");
    return typo.match(scheme).hasMatch();
}

} // namespace

QStringView schemeOf(QStringView text)
{
    const auto *end = std::find_if_not(text.begin(), text.end(), [](QChar c) {
        return isAsciiLetter(c) || isAsciiDigit(c) || c == u'+' || c == u'-' || c == u'.';
    });
    const bool found = end != text.end() && *end == u':' && isAsciiLetter(text.front());
    return found ? QStringView(text.begin(), end) : QStringView();
}

bool isNonWebLink(QStringView text)
{
    // Nearly every row of a list ends here.
    if (text.startsWith(u"http:") || text.startsWith(u"https:"))
        return false;
    // These are links whatever follows the colon, even a number, a space or a web URL.
    static const QRegularExpression wellKnown =
        wholeText("about|blob|callto|cid|data|doi|facetime|fax|feed|file|geo|intent|javascript|magnet|mailto|"
                  "maps|mms|news|sips?|skype|sms|ssh|tel|tg|whatsapp|xmpp");
    static const QRegularExpression form = wholeText(
        // scheme://anything
        R"([^:]{2,}://.*)"
        // A name with a hyphen or a reversed domain, as applications have, unless it is a host with a port.
        R"(|(?:[^:.]+-[^:.]+|(?:com|org|net|io)\.[^:]+):\D\S*)"
        // One word, unless it is a host with a port, a login, a drive letter or a label.
        R"(|(?!url:|link:|site:)[^:.]{2,}:(?!\d|[^/?]*@|https?:)\S+)");
    const QString start = text.left(200).toString().toLower();
    const QString scheme = schemeOf(start).toString();
    return wellKnown.match(scheme).hasMatch() ||
           (!scheme.isEmpty() && !resemblesHttp(scheme) && form.match(start).hasMatch());
}

bool isAppLink(QStringView text)
{
    static const QRegularExpression ofBrowser =
        wholeText("about|blob|data|file|javascript|vbscript|view-source");
    return isNonWebLink(text) && !ofBrowser.match(schemeOf(text).toString().toLower()).hasMatch();
}

} // namespace batchfetch
