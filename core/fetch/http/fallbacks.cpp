#include "fetch/http/fallbacks.h"

#include "base/masking.h"
#include "base/text.h"
#include "base/url/host.h"
#include "fetch/http/request_plan.h"

namespace batchfetch {
namespace {

bool isFailureToConnect(Cause cause)
{
    return cause == Cause::Refused || cause == Cause::Reset || cause == Cause::Offline ||
           cause == Cause::Proxy;
}

} // namespace

void AddressFallback::skipSlowAddress()
{
    m_slow.append(m_current);
    next();
}

std::optional<Ending> AddressFallback::fail(const Ending &ending)
{
    // A refusal on IPv4 is more informative than a missing route for IPv6.
    if (!m_failure || m_failure->cause == Cause::Offline)
        m_failure = ending;
    return next() ? std::nullopt : m_failure;
}

bool AddressFallback::next()
{
    QList<QHostAddress> &left = m_untried.isEmpty() ? m_slow : m_untried;
    if (left.isEmpty())
        return false;
    m_current = left.takeFirst();
    ++m_tried;
    return true;
}

std::optional<Ending> removePrivate(QList<QHostAddress> &addresses, const Hop &hop, bool isRedirect)
{
    if (hop.isMapped)
        return std::nullopt;
    const QString first = hop.isProxied() ? hop.url.host : addresses.first().toString();
    addresses.removeIf(isPrivate);
    if (hop.isProxied() ? isPrivateServer(hop.url.host, {}) : addresses.isEmpty())
        return describePrivateAddress(first, isRedirect);
    return std::nullopt;
}

std::optional<WebUrl> HttpFallback::urlAfter(const Ending &failure, const Hop &hop)
{
    // A server with a bad certificate has been reached, and that error must not be hidden.
    if (hop.connected || !(isFailureToConnect(failure.cause) || failure.cause == Cause::Timeout ||
                           failure.cause == Cause::Handshake))
        return std::nullopt;
    m_httpsFailure = failure;
    m_httpsUrl = sentUrl(hop.url);
    WebUrl plain = hop.url;
    plain.secure = plain.isHttpsAssumed = false;
    return plain;
}

Ending HttpFallback::combine(Ending last, FetchResult &result, const FetchOptions &options) const
{
    if (!m_httpsFailure)
        return last;
    if (!result.status && (isFailureToConnect(last.cause) || last.cause == Cause::Unmapped)) {
        result.finalUrl = m_httpsUrl;
        Ending first = *m_httpsFailure;
        if (last.cause != Cause::Unmapped)
            appendSentence(first.message, Text::tr("It could not be reached with http either."));
        return first;
    }
    appendSentence(last.message,
                   hasSecrets(options)
                       ? Text::tr("The site could not be reached with https, so http was tried, without the "
                                  "login and the headers.")
                       : Text::tr("The site could not be reached with https, so http was tried."));
    return last;
}

} // namespace batchfetch
