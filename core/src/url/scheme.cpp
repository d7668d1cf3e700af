#include "url/scheme.h"

#include "support/text.h"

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
    static const QRegularExpression typo =
        wholeText(R"([htps]{3,}|[a-z]*http[a-z]*|(.ttp|h.tp|ht.p|htt.|h.ttp|ht.tp|htt.p|hxxp)s?|www)");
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
    // These are links whatever follows the colon, even a number or a space.
    static const QRegularExpression wellKnown =
        wholeText("about|callto|data|doi|facetime|fax|file|geo|javascript|mailto|mms|sips?|skype|sms|ssh|tel|"
                  "view-source|xmpp");
    // Anything else may be a host with a port, a login, a drive letter, or a label before some words or a
    // URL.
    static const QRegularExpression form =
        wholeText(R"([^:]{2,}://.*|[^:.]{2,}:(?!\d+(?:[/?#]|\z)|[^/?]*@|https?:)\S+)");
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
