// Decides whether the target of a redirect may replace a row's URL. It is declared in record.h.

#include "base/text.h"
#include "base/url/host.h"
#include "base/url/password.h"
#include "checks/decision.h"
#include "checks/record.h"
#include "checks/suspicion/suspicion.h"

#include <QRegularExpression>
#include <QSet>
#include <QUrlQuery>

namespace batchfetch {
namespace {

QRegularExpression caseInsensitive(const char *pattern)
{
    return QRegularExpression(QString::fromUtf8(pattern), QRegularExpression::CaseInsensitiveOption);
}

QString wordsOfHost(const WebUrl &url)
{
    return isIpAddress(url.host) ? QString()
                                 : url.host.left(url.host.lastIndexOf(siteOf(url.host).section(u'.', 1)));
}

/// Leaves out the parameters that may only track where a visitor came from.
QString valuesOfQuery(const WebUrl &url)
{
    static const QRegularExpression namesReferrer =
        caseInsensitive("^(utm_|ref|from|source|src|origin|domain|aff|sub)");
    QString values;
    for (const auto &[name, value] :
         QUrlQuery(url.pathAndQuery.section(u'?', 1)).queryItems(QUrl::FullyDecoded)) {
        if (!namesReferrer.match(name).hasMatch() && !value.contains(u'/') && !value.contains(u'.'))
            values += u' ' + value;
    }
    return values;
}

/// Returns the words and ids that distinguish a URL, without dates and common words.
QSet<QString> distinctiveWordsIn(const QStringList &parts)
{
    static const QRegularExpression date(QStringLiteral(R"(\b(19|20)\d\d([/-]\d\d?\b){0,2}\b)"));
    static const QRegularExpression word(QStringLiteral(R"([\p{L}\p{N}]{3,}|\d\d|\p{Han}{2})"));
    static const QRegularExpression common = caseInsensitive(
        R"(\A(www\d*|web|site|index|default|home|main|pages?|content|view|blog|news|posts?|articles?|s?html?|php|aspx?|jsp|cgi|bin|pdf|the|and|for|true|false)\z)");
    QSet<QString> words;
    for (const QRegularExpressionMatch &match :
         word.globalMatch(parts.join(u' ').toCaseFolded().remove(date))) {
        if (!common.match(match.captured()).hasMatch())
            words.insert(match.captured());
    }
    return words;
}

bool isRelated(const WebUrl &from, const WebUrl &to)
{
    if (from.host == to.host || siteOf(from.host) == siteOf(to.host))
        return true;
    // The buyer of a domain often puts that domain's name into the query, so a match there does not count.
    return distinctiveWordsIn({wordsOfHost(from)})
               .intersects(distinctiveWordsIn({wordsOfHost(to), to.decodedPath()})) ||
           distinctiveWordsIn({from.decodedPath(), valuesOfQuery(from)})
               .intersects(distinctiveWordsIn({wordsOfHost(to), to.decodedPath(), valuesOfQuery(to)}));
}

bool addsSessionId(const QString &from, const QString &to)
{
    static const QRegularExpression sessionId = caseInsensitive(
        R"([;?&#]([\w.]*sess(ion)?[_-]?(id\w*|key|token)|sess(ion)?|(osc|_+)?sid|zenid|cfid|cftoken|(access|auth|id)_token)=[^&;#]+)"
        R"(|[?&]s=[0-9a-f]{32}|/\(([a-z]\(\w+\))*S\(\w+\))");
    for (const QRegularExpressionMatch &match : sessionId.globalMatch(to)) {
        if (!from.contains(match.capturedView().sliced(1)))
            return true;
    }
    return false;
}

bool turnsDocumentIntoPage(const WebUrl &from, const FetchResult &result)
{
    // If the final URL keeps the document's name in its query, it is a viewer and always was a web page.
    const QString query = from.pathAndQuery.section(u'?', 1);
    const bool wasDocument =
        namesDocument(from.decodedPath()) || (namesDocument(query) && !result.finalUrl.endsWith(query));
    return wasDocument && BodyType::of(result).isHtml;
}

} // namespace

bool isPermanentRedirect(const RowRecord &record)
{
    const QList<Redirect> &hops = record.facts.redirects;
    const auto isPermanent = [](const Redirect &hop) { return hop.status == 301 || hop.status == 308; };
    return passed(record.review ? record.review->judgement.verdict : record.judgement.verdict) &&
           !hops.isEmpty() && std::all_of(hops.begin(), hops.end(), isPermanent) &&
           !hasBrowserEndedElsewhere(record);
}

bool hasLastingTarget(const RowRecord &record)
{
    const QString target = record.facts.finalUrl + record.facts.fragment;
    return !target.contains(passwordMask) && !addsSessionId(record.facts.redirects.first().url, target);
}

QString doubtAboutRedirect(const RowRecord &record)
{
    const FetchResult &facts = record.facts;
    const auto from = parseUrl(facts.redirects.first().url);
    const auto to = parseUrl(facts.finalUrl);
    if (!from || !to || !isRelated(*from, *to))
        return Text::tr("The new address is on an unrelated site.");
    if (!hasLastingTarget(record))
        return Text::tr("The new address has a session id or a password.");
    if (turnsDocumentIntoPage(*from, facts))
        return Text::tr("A web page has taken the place of a document.");
    return {};
}

bool isSafeToReplace(const RowRecord &record)
{
    return isPermanentRedirect(record) && doubtAboutRedirect(record).isEmpty();
}

} // namespace batchfetch
