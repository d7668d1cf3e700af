#include "fetch/http/response_rules.h"

#include "base/cause.h"
#include "base/http.h"
#include "base/text.h"
#include "fetch/http/request_plan.h"

namespace batchfetch {
namespace {

/// Qt takes the length at its word, and leaves the chunks on the connection.
bool hasUnreadChunks(const FetchResult &response)
{
    return response.header("content-length") == "0" && !response.header("transfer-encoding").isEmpty();
}

} // namespace

std::optional<NextStep> stepAfterHead(const Exchange &exchange, const QByteArray &location,
                                      RedirectTrail &trail)
{
    const auto &[options, url, method, response] = exchange;
    const int status = *response.status;
    if (status / 100 == 1) {
        return Ending{
            Outcome::Protocol, Cause::Unreadable,
            Text::tr("The server sent an interim answer (%1) that this version of Qt cannot read past. "
                     "Try the URL in a browser.")
                .arg(status)};
    }
    if (method == Lane::Method::Head && status >= 400 && !(options.patient && asksToSlowDown(response)))
        return NextHop{url, Lane::Method::Get, false};
    if (!isRedirectStatus(status) || options.maxRedirects == 0 || isChallenge(response))
        return std::nullopt;
    if (response.headers.isEmpty())
        return Ending{Outcome::Protocol, Cause::Unreadable,
                      Text::tr("This redirect could not be followed. Try the URL in a browser.")};
    if (location.trimmed().isEmpty())
        return std::nullopt;
    return stepTo(exchange, location, trail);
}

NextStep stepTo(const Exchange &exchange, const QByteArray &location, RedirectTrail &trail)
{
    const auto next = trail.follow(exchange.url, exchange.response.headers, location);
    if (const auto *ending = std::get_if<Ending>(&next))
        return *ending;
    return NextHop{std::get<WebUrl>(next), exchange.method, true};
}

bool asksForLogin(const FetchResult &response)
{
    const int status = response.status.value_or(0);
    return status == 401 || status == 407;
}

std::optional<Ending> faultOfFraming(const Exchange &exchange)
{
    const FetchResult &response = exchange.response;
    if (exchange.method != Lane::Method::Get || !isSuccessStatus(*response.status) || response.status == 204)
        return std::nullopt;
    if (response.headers.isEmpty())
        return describeUnframedBody();
    if (!hasUnreadChunks(response) || response.bytes > 0)
        return std::nullopt;
    return Ending{Outcome::Protocol, Cause::Unreadable,
                  Text::tr("The body is said to be both empty and in chunks, so Qt did not read it. Try the "
                           "URL in a browser.")};
}

Ending endingOfResponse(const Exchange &exchange)
{
    const FetchResult &response = exchange.response;
    if (*response.status / 100 != 4 || response.status == 407 || response.status == 429 ||
        isChallenge(response) || !isRespelled(exchange.url))
        return {};
    return {Outcome::Response, Cause::Unreadable,
            Text::tr("The server answered %1, but Qt had changed the URL's escapes, which may be why. Try "
                     "the URL in a browser.")
                .arg(*response.status)};
}

bool leavesConnectionClean(const FetchResult &response)
{
    // After a 1xx, Qt 6.4 would hand the real response to the next request on the connection.
    return response.status >= 200 && !asksForLogin(response) && !response.headers.isEmpty() &&
           !hasUnreadChunks(response);
}

} // namespace batchfetch
