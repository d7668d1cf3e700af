#include "base/text.h"
#include "base/url/web_url.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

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
