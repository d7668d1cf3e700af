#include "fetch/http/redirect_trail.h"

#include "base/text.h"
#include "base/url/password.h"
#include "base/url/scheme.h"
#include "fetch/http/request_plan.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Bytes above ASCII are escaped as they are: decoding them would corrupt a Latin-1 Location.
QString locationText(const QByteArray &location)
{
    QString text;
    const QByteArray trimmed = location.trimmed();
    for (const char byte : trimmed) {
        if (static_cast<unsigned char>(byte) >= 0x80)
            text += QString::fromLatin1(QByteArray(1, byte).toPercentEncoding());
        else if (byte != '\t')
            text += QLatin1Char(byte);
    }
    return text;
}

/// Browsers take any number of slashes after the scheme, and none where it is not the page's own.
QString withTwoSlashes(QString url)
{
    static const QRegularExpression start(QStringLiteral(R"(^(https?:)[/\\]*)"),
                                          QRegularExpression::CaseInsensitiveOption);
    return url.replace(start, QStringLiteral(R"(\1//)"));
}

} // namespace

std::variant<WebUrl, Ending> RedirectTrail::follow(const WebUrl &from, const QList<Header> &headers,
                                                   const QByteArray &location)
{
    m_visits.append(visitTo(from));
    storeCookies(from, headers);

    const QString target = withTwoSlashes(resolveReference(from, locationText(location)));
    const auto next = parseUrl(target);
    if (!next && hasHostBeyondQt(target))
        return Ending{Outcome::Redirect, Cause::Unreadable, next.problem().message};
    if (isAppLink(target)) {
        return Ending{
            Outcome::Redirect, Cause::ToApp,
            Text::tr("The server redirects to “%1”, which opens an application. Try the URL in a browser.")
                .arg(excerpt(displayUrl(target)))};
    }
    if (!next || !startsWithHttp(target)) {
        return Ending{Outcome::Redirect, Cause::BadLocation,
                      Text::tr("The server redirects to “%1”, which is not a valid http or https URL.")
                          .arg(excerpt(displayUrl(target)))};
    }
    if (isRespelled(*next))
        m_lastRespelled = m_visits.size() - 1;
    // A second visit may yet get through: a server can remember the first by itself.
    if (const Visit visit = visitTo(*next); m_visits.count(visit) >= 2) {
        if (m_lastRespelled >= m_visits.lastIndexOf(visit)) {
            return Ending{Outcome::Redirect, Cause::Unreadable,
                          Text::tr("The server insists on a spelling of the URL that Qt cannot send, so the "
                                   "redirects go round. Try the URL in a browser.")};
        }
        return Ending{
            Outcome::Redirect, Cause::Loop,
            Text::tr("The redirects go round in a loop, back to %1. The site's redirect rules need mending.")
                .arg(excerpt(next->asSent()))};
    }
    if (m_visits.size() > m_maxRedirects) {
        return Ending{
            Outcome::Redirect, Cause::TooManyRedirects,
            counted(
                m_maxRedirects,
                Text::tr("Still redirecting after %1 hop, the most allowed. Allow more to see the end."),
                Text::tr("Still redirecting after %1 hops, the most allowed. Allow more to see the end."))};
    }
    if (const qsizetype hash = target.indexOf(u'#'); hash >= 0)
        m_fragment = target.sliced(hash).replace(u' ', QLatin1String("%20"));
    return *next;
}

QByteArray RedirectTrail::cookiesFor(const WebUrl &url) const
{
    return m_jar ? m_jar->headerFor(url) : QByteArray();
}

RedirectTrail::Visit RedirectTrail::visitTo(const WebUrl &url) const
{
    return {url.asSent(), m_jar ? m_jar->contents() : QSet<QString>()};
}

void RedirectTrail::storeCookies(const WebUrl &from, const QList<Header> &headers)
{
    for (const Header &header : headers) {
        if (header.name != "set-cookie")
            continue;
        if (!m_jar)
            m_jar = std::make_unique<CookieJar>();
        m_jar->store(from, header.value);
    }
}

} // namespace batchfetch
