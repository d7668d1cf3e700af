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
    // Cause::Unreadable means here that Qt changed the URL's escapes, which may explain the status.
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

static_assert(CauseId::count <= 256, "A CauseId is stored in one byte.");

CauseId::CauseId(Cause cause)
{
    while (causeTable[m_index].fetchCause != cause && m_index + 1U < count)
        ++m_index;
}

std::optional<CauseId> CauseId::fromCode(QStringView code)
{
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view known = causeTable[index].code;
        if (code == QLatin1String(known.data(), std::ssize(known)))
            return fromIndex(index);
    }
    return std::nullopt;
}

CauseId CauseId::fromIndex(std::size_t index)
{
    CauseId id;
    id.m_index = static_cast<quint8>(index);
    return id;
}

QString CauseId::code() const
{
    return QString::fromLatin1(info().code.data(), std::ssize(info().code));
}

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
    return CauseId(cause).code();
}

} // namespace batchfetch
