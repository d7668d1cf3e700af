#include "fetch/http/response_rules.h"

#include "base/cause.h"
#include "base/http.h"
#include "base/text.h"
#include "base/url/password.h"
#include "fetch/http/request_plan.h"

#include <QRegularExpression>

namespace batchfetch {
namespace {

/// Qt believes a Content-Length of 0, and leaves the chunks unread on the connection.
bool hasUnreadChunks(const FetchResult &response)
{
    return response.header("content-length") == "0" && !response.header("transfer-encoding").isEmpty();
}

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

/// Browsers accept any number of slashes after the scheme, and even none if it is not the page's scheme.
QString withTwoSlashes(QString url)
{
    static const QRegularExpression start(QStringLiteral(R"(^(https?:)[/\\]*)"),
                                          QRegularExpression::CaseInsensitiveOption);
    return url.replace(start, QStringLiteral(R"(\1//)"));
}

} // namespace

NextStep RedirectTrail::follow(const Exchange &exchange, const QByteArray &location)
{
    const WebUrl &from = exchange.url;
    m_visits.append(visitTo(from));
    for (const Header &header : exchange.response.headers) {
        if (header.name == "set-cookie")
            jar().store(from, header.value);
    }

    const QString target = withTwoSlashes(resolveReference(from, locationText(location)));
    const auto next = parseUrl(target);
    if (!next && hasHostThatQtRejects(target))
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
    // A second visit is allowed, because the server may remember the first one without a cookie.
    if (const Visit visit = visitTo(*next); m_visits.count(visit) >= 2) {
        if (m_lastRespelled >= m_visits.lastIndexOf(visit))
            return describeQtLimit(
                Text::tr("The redirects loop, because the server requires a spelling of the URL that Qt "
                         "cannot send."),
                Outcome::Redirect);
        return Ending{Outcome::Redirect, Cause::Loop,
                      Text::tr("The redirects form a loop back to %1. Fix the site's redirect rules.")
                          .arg(excerpt(next->asSent()))};
    }
    if (m_visits.size() > m_maxRedirects) {
        return Ending{
            Outcome::Redirect, Cause::TooManyRedirects,
            counted(m_maxRedirects,
                    Text::tr("Still redirecting after %1 hop, which is the limit. Allow more redirects."),
                    Text::tr("Still redirecting after %1 hops, which is the limit. Allow more redirects."))};
    }
    if (const qsizetype hash = target.indexOf(u'#'); hash >= 0)
        m_fragment = target.sliced(hash).replace(u' ', QLatin1String("%20"));
    return NextHop{*next, exchange.method, true};
}

QByteArray RedirectTrail::cookiesFor(const WebUrl &url, const GivenCookies &given)
{
    for (const QNetworkCookie &cookie : given.take(url.host, m_sitesWithGivenCookies))
        jar().insertCookie(cookie);
    return m_jar ? m_jar->headerFor(url) : QByteArray();
}

CookieJar &RedirectTrail::jar()
{
    if (!m_jar)
        m_jar = std::make_unique<CookieJar>();
    return *m_jar;
}

RedirectTrail::Visit RedirectTrail::visitTo(const WebUrl &url) const
{
    return {url.asSent(), m_jar ? m_jar->contents() : QSet<QString>()};
}

std::optional<NextStep> stepAfterHead(const Exchange &exchange, const QByteArray &location,
                                      RedirectTrail &trail)
{
    const auto &[options, url, method, response] = exchange;
    const int status = *response.status;
    if (status / 100 == 1)
        return describeQtLimit(
            Text::tr("The server sent an interim response (%1) that this version of Qt cannot read past.")
                .arg(status));
    if (method == Lane::Method::Head && status >= 400 && !(options.patient && asksToSlowDown(response)))
        return NextHop{url, Lane::Method::Get, false};
    if (!isRedirectStatus(status) || options.maxRedirects == 0 || isChallenge(response))
        return std::nullopt;
    if (response.headers.isEmpty())
        return describeQtLimit(Text::tr("This redirect could not be followed."));
    if (location.trimmed().isEmpty())
        return std::nullopt;
    return trail.follow(exchange, location);
}

bool asksForLogin(const FetchResult &response)
{
    const int status = response.status.value_or(0);
    return status == 401 || status == 407;
}

std::optional<Ending> framingError(const Exchange &exchange)
{
    const FetchResult &response = exchange.response;
    if (exchange.method != Lane::Method::Get || !isSuccessStatus(*response.status) || response.status == 204)
        return std::nullopt;
    if (response.headers.isEmpty())
        return describeUnframedBody();
    if (!hasUnreadChunks(response) || response.bytes > 0)
        return std::nullopt;
    return describeQtLimit(
        Text::tr("The headers say that the body is both empty and chunked, so Qt did not read it."));
}

Ending endingOfResponse(const Exchange &exchange)
{
    const FetchResult &response = exchange.response;
    if (*response.status / 100 != 4 || response.status == 407 || response.status == 429 ||
        isChallenge(response) || !isRespelled(exchange.url))
        return {};
    const QString text =
        Text::tr("The server answered %1, but Qt had changed the URL's escapes, which may be why.");
    return describeQtLimit(text.arg(*response.status), Outcome::Response);
}

bool leavesConnectionClean(const FetchResult &response)
{
    // After a 1xx, Qt 6.4 would hand the real response to the next request on the connection.
    return response.status >= 200 && !asksForLogin(response) && !response.headers.isEmpty() &&
           !hasUnreadChunks(response);
}

} // namespace batchfetch
