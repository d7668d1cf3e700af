#include "base/cause.h"

#include "base/http.h"

namespace batchfetch {
namespace {

Cause causeOfStatus(const FetchResult &result)
{
    const int status = result.status.value_or(0);
    if (isChallenge(result))
        return Cause::Challenge;
    // With a Location, a redirect can be the final response only because following was turned off.
    if (isSuccessStatus(status) || status == 304 ||
        (isRedirectStatus(status) && !result.header("location").trimmed().isEmpty()))
        return Cause::None;
    if (status == 429)
        return Cause::RateLimited;
    // The transfer has noted that Qt did not send the URL as it was spelled.
    return result.cause == Cause::Unreadable ? Cause::Unreadable : Cause::Status;
}

Cause usualCause(Outcome outcome)
{
    switch (outcome) {
    case Outcome::Response: break;
    case Outcome::Timeout: return Cause::Timeout;
    case Outcome::BatchTimeout:
    case Outcome::Cancelled: return Cause::Stopped;
    case Outcome::InvalidUrl: return Cause::InvalidUrl;
    case Outcome::Dns: return Cause::NoSuchName;
    case Outcome::Connection: return Cause::Reset;
    case Outcome::Tls: return Cause::Handshake;
    case Outcome::Proxy: return Cause::Proxy;
    case Outcome::Protocol: return Cause::Unreadable;
    case Outcome::Redirect: return Cause::BadLocation;
    case Outcome::Incomplete: return Cause::CutBody;
    }
    return Cause::None;
}

} // namespace

Cause causeOf(const FetchResult &result)
{
    if (result.outcome == Outcome::Response ||
        (result.outcome == Outcome::Incomplete &&
         (isChallenge(result) || isUnsureStatus(result.status.value_or(0)) || result.status == 511)))
        return causeOfStatus(result);
    return result.cause == Cause::None ? usualCause(result.outcome) : result.cause;
}

bool isUnsureStatus(int status)
{
    if (status / 100 == 4)
        return status != 404 && status != 410;
    return status == 503 || status == 505 || status > 599;
}

bool mayComeFromProxy(const FetchResult &result)
{
    const int status = result.status.value_or(0);
    return result.viaHttpProxy && (status == 407 || (status >= 502 && status <= 504));
}

bool isChallenge(const FetchResult &result)
{
    return !result.header("cf-mitigated").isEmpty() || !result.header("x-amzn-waf-action").isEmpty() ||
           !result.header("x-vercel-mitigated").isEmpty();
}

bool asksToSlowDown(const FetchResult &result)
{
    return (result.status == 429 || (result.status == 503 && !result.header("retry-after").isEmpty())) &&
           !isChallenge(result);
}

QString causeName(Cause cause)
{
    switch (cause) {
    case Cause::None: break;
    case Cause::Status: return QStringLiteral("status");
    case Cause::RateLimited: return QStringLiteral("rate-limited");
    case Cause::Challenge: return QStringLiteral("challenge");
    case Cause::InvalidUrl: return QStringLiteral("invalid-url");
    case Cause::NoSuchName: return QStringLiteral("no-such-name");
    case Cause::DnsFailure: return QStringLiteral("dns-failure");
    case Cause::Refused: return QStringLiteral("refused");
    case Cause::Reset: return QStringLiteral("reset");
    case Cause::Timeout: return QStringLiteral("timeout");
    case Cause::Offline: return QStringLiteral("offline");
    case Cause::Local: return QStringLiteral("local");
    case Cause::Proxy: return QStringLiteral("proxy");
    case Cause::Certificate: return QStringLiteral("certificate");
    case Cause::ClientCertificate: return QStringLiteral("client-certificate");
    case Cause::Handshake: return QStringLiteral("handshake");
    case Cause::Unreadable: return QStringLiteral("unreadable");
    case Cause::Loop: return QStringLiteral("loop");
    case Cause::TooManyRedirects: return QStringLiteral("too-many-redirects");
    case Cause::BadLocation: return QStringLiteral("bad-location");
    case Cause::CutBody: return QStringLiteral("cut-body");
    case Cause::CorruptBody: return QStringLiteral("corrupt-body");
    case Cause::Stopped: return QStringLiteral("stopped");
    case Cause::Unmapped: return QStringLiteral("unmapped");
    case Cause::PrivateAddress: return QStringLiteral("private-address");
    case Cause::IncompleteChain: return QStringLiteral("incomplete-chain");
    case Cause::ToApp: return QStringLiteral("to-app");
    }
    return {};
}

} // namespace batchfetch
