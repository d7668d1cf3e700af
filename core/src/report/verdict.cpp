#include <batchfetch/verdict.h>

#include "support/http.h"
#include "support/text.h"

namespace batchfetch {
namespace {

bool isUnsureStatus(int status)
{
    return status == 401 || status == 403 || status == 407 || status == 408 || status == 429 ||
           status == 503 || status > 599;
}

Verdict verdictOfResponse(const FetchResult &result)
{
    const int status = result.status.value_or(0);
    if (isSuccessStatus(status) || status == 304)
        return result.redirects.isEmpty() ? Verdict::Ok : Verdict::Redirected;
    // With a Location it can be the final response only because following was turned off.
    if (isRedirectStatus(status) && !result.header("location").trimmed().isEmpty())
        return Verdict::Redirected;
    return isUnsureStatus(status) ? Verdict::Unsure : Verdict::Broken;
}

QString explainStatus(int status)
{
    switch (status) {
    case 400: return Text::tr("The server rejected the request as malformed (%1). Check the URL.");
    case 401: return Text::tr("The page needs a login (%1). Give a name and password to check it.");
    case 403: return Text::tr("Access was refused (%1). The site may turn robots away; try it in a browser.");
    case 404: return Text::tr("The page was not found (%1). Correct the link, or redirect it.");
    case 405:
        return Text::tr("This address cannot be fetched with GET (%1). It may expect a form or an API call.");
    case 407: return Text::tr("The proxy wants a valid name and password (%1).");
    case 408: return Text::tr("The server tired of waiting for the request (%1). Try again.");
    case 410: return Text::tr("The page has been removed for good (%1). Remove the link, or redirect it.");
    case 429: return Text::tr("Rate limited: too many requests (%1). Allow retries, or send fewer at once.");
    case 502:
    case 504:
        return Text::tr("A gateway got no good answer from the server behind it (%1). Try again later.");
    case 503: return Text::tr("The server is busy or down for maintenance (%1). Try again later.");
    default: break;
    }
    if (status > 599 || status < 100)
        return Text::tr("The status %1 is not standard. The site may turn robots away; try it in a browser.");
    if (status >= 500)
        return Text::tr("The server failed to produce the page (%1). Try again, or tell the site's owner.");
    if (status >= 400)
        return Text::tr("The server refused the request (%1). Check the URL in a browser.");
    if (isRedirectStatus(status))
        return Text::tr("The server redirects (%1) but gives no Location. Its redirect rule needs mending.");
    return Text::tr("The status %1 is a kind of redirect that is not followed. Link to the page itself.");
}

} // namespace

QString verdictName(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Ok: return QStringLiteral("ok");
    case Verdict::Redirected: return QStringLiteral("redirected");
    case Verdict::Unsure: return QStringLiteral("unsure");
    case Verdict::Unchecked: return QStringLiteral("unchecked");
    case Verdict::Mismatch: return QStringLiteral("mismatch");
    case Verdict::Broken: return QStringLiteral("broken");
    }
    return {};
}

Judgement judge(const FetchResult &result)
{
    switch (result.outcome) {
    case Outcome::Response: break;
    case Outcome::Timeout:
    case Outcome::Protocol: return {Verdict::Unsure, result.message};
    case Outcome::BatchTimeout:
    case Outcome::Cancelled:
    case Outcome::Proxy: return {Verdict::Unchecked, result.message};
    default: return {Verdict::Broken, result.message};
    }
    Judgement judgement{verdictOfResponse(result), {}};
    if (judgement.verdict == Verdict::Unsure || judgement.verdict == Verdict::Broken) {
        const int status = result.status.value_or(0);
        judgement.message = explainStatus(status).arg(status);
    }
    appendSentence(judgement.message, result.message);
    return judgement;
}

} // namespace batchfetch
