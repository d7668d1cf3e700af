#include <batchfetch/verdict.h>

#include "base/cause.h"
#include "base/http.h"
#include "base/text.h"
#include "base/verdicts.h"

namespace batchfetch {
namespace {

Verdict verdictOf(Cause cause, const FetchResult &result)
{
    const int status = result.status.value_or(0);
    if (cause == Cause::None && (!result.redirects.isEmpty() || isRedirectStatus(status)))
        return Verdict::Redirected;
    if (cause == Cause::Status && status == 511)
        return Verdict::Unchecked;
    if (cause == Cause::Status && (isUnsureStatus(status) || mayComeFromProxy(result)))
        return Verdict::Unsure;
    return CauseId(cause).info().verdict;
}

QString explainStatus(int status)
{
    switch (status) {
    case 400:
        return Text::tr("The server rejected the request as malformed (%1). Check the URL in a browser.");
    case 401: return Text::tr("The page needs a login (%1). Enter a name and password to check it.");
    case 403: return Text::tr("Access was refused (%1). The site may block bots; try it in a browser.");
    case 404: return Text::tr("The page was not found (%1). Correct the link, or redirect it.");
    case 405:
        return Text::tr("This address cannot be fetched with GET (%1). It may expect a form or an API call.");
    case 407: return Text::tr("The proxy requires a valid name and password (%1).");
    case 408: return Text::tr("The server timed out waiting for the request (%1). Try again.");
    case 410: return Text::tr("The page has been removed permanently (%1). Remove the link, or redirect it.");
    case 429: return Text::tr("Rate limited: too many requests (%1). Try again more slowly.");
    case 502:
    case 504:
        return Text::tr("A gateway got no valid response from the server behind it (%1). Try again later.");
    case 503: return Text::tr("The server is busy or down for maintenance (%1). Try again later.");
    case 505: return Text::tr("The server refuses HTTP/1.1 (%1). Try the URL in a browser.");
    case 511:
        return Text::tr(
            "This network requires a login first (%1). Log in with a browser, and fetch the row again.");
    default: break;
    }
    if (status > 599 || status < 100)
        return Text::tr("The status %1 is not standard. The site may block bots; try it in a browser.");
    if (status >= 500)
        return Text::tr("The server failed to produce the page (%1). Try again, or tell the site's owner.");
    if (status >= 400)
        return Text::tr("The server refused the request (%1). Check the URL in a browser.");
    if (isRedirectStatus(status))
        return Text::tr("The server redirects (%1) but gives no Location. Fix its redirect rule.");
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
    case Verdict::Skipped: return QStringLiteral("skipped");
    }
    return {};
}

std::optional<Verdict> verdictNamed(QStringView name)
{
    name = trimInvisible(name);
    const auto found = std::ranges::find_if(allVerdicts, [&](Verdict verdict) {
        return name.compare(verdictName(verdict), Qt::CaseInsensitive) == 0;
    });
    return found == allVerdicts.end() ? std::nullopt : std::optional(*found);
}

Judgement judge(const FetchResult &result)
{
    const Cause cause = causeOf(result);
    Judgement judgement{verdictOf(cause, result), {}};
    const int status = result.status.value_or(0);
    if (cause == Cause::Challenge)
        judgement.message =
            Text::tr("The site answered with bot protection (%1). Try the URL in a browser.").arg(status);
    else if (cause == Cause::Status && mayComeFromProxy(result) && status != 407)
        judgement.message =
            Text::tr("The proxy or the site answered with an error (%1). Try again, or without the proxy.")
                .arg(status);
    else if (cause == Cause::Status || cause == Cause::RateLimited)
        judgement.message = explainStatus(status).arg(status);
    appendSentence(judgement.message, result.message);
    return judgement;
}

} // namespace batchfetch
