#include "http/redirect_trail.h"

#include "support/text.h"
#include "url/password.h"

#include <QNetworkCookie>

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

} // namespace

Fallible<WebUrl> RedirectTrail::follow(const WebUrl &from, const QList<Header> &headers,
                                       const QByteArray &location)
{
    m_visits.append(visitTo(from));
    storeCookies(from, headers);

    const QString target = resolveReference(from, locationText(location));
    auto next = parseUrl(target);
    if (!next || !startsWithHttp(QString(target).replace(u'\\', u'/'))) {
        return Problem{Text::tr("The server redirects to “%1”, which is not a valid http or https URL.")
                           .arg(excerpt(displayUrl(target)))};
    }
    if (m_visits.contains(visitTo(*next))) {
        return Problem{
            Text::tr("The redirects go round in a loop, back to %1. The site's redirect rules need mending.")
                .arg(excerpt(next->asSent()))};
    }
    if (m_visits.size() > m_maxRedirects) {
        return Problem{counted(
            m_maxRedirects,
            Text::tr("Still redirecting after %1 hop, the most allowed. Allow more to see the end."),
            Text::tr("Still redirecting after %1 hops, the most allowed. Allow more to see the end."))};
    }
    return next;
}

QByteArray RedirectTrail::cookiesFor(const WebUrl &url) const
{
    if (!m_jar)
        return {};
    QByteArrayList pairs;
    const QList<QNetworkCookie> cookies = m_jar->cookiesForUrl(url.toQUrl());
    for (const QNetworkCookie &cookie : cookies)
        pairs.append(cookie.toRawForm(QNetworkCookie::NameAndValueOnly));
    return pairs.join("; ");
}

RedirectTrail::Visit RedirectTrail::visitTo(const WebUrl &url) const
{
    Visit visit{url.asSent(), {}};
    const QList<QNetworkCookie> cookies = m_jar ? m_jar->allCookies() : QList<QNetworkCookie>();
    for (const QNetworkCookie &cookie : cookies)
        visit.second.insert(cookie.domain() + cookie.path() + u' ' +
                            QLatin1String(cookie.toRawForm(QNetworkCookie::NameAndValueOnly)));
    return visit;
}

void RedirectTrail::storeCookies(const WebUrl &from, const QList<Header> &headers)
{
    for (const Header &header : headers) {
        if (header.name != "set-cookie" || header.value.contains('\r'))
            continue;
        if (!m_jar)
            m_jar = std::make_unique<Jar>();
        m_jar->setCookiesFromUrl(QNetworkCookie::parseCookies(header.value), from.toQUrl());
    }
}

} // namespace batchfetch
