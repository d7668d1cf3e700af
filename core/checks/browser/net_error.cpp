#include "checks/browser/net_error.h"

#include "base/text.h"

namespace batchfetch {
namespace {

struct NetError {
    /// The first entry whose part is in the error's name counts.
    QStringView part;
    Outcome outcome{};
    Cause cause{};
};

constexpr NetError netErrors[] = {
    {u"CLIENT_AUTH", Outcome::Tls, Cause::ClientCertificate},
    {u"_CERT", Outcome::Tls, Cause::Certificate},
    {u"_SSL_", Outcome::Tls, Cause::Handshake},
    {u"PROXY", Outcome::Proxy, Cause::Proxy},
    {u"TUNNEL", Outcome::Proxy, Cause::Proxy},
    {u"TIMED_OUT", Outcome::Timeout, Cause::Timeout},
    {u"EMPTY_RESPONSE", Outcome::Connection, Cause::Reset},
    {u"_CONNECTION_", Outcome::Connection, Cause::Reset},
    {u"TOO_MANY_REDIRECTS", Outcome::Redirect, Cause::TooManyRedirects},
    {u"_REDIRECT", Outcome::Redirect, Cause::BadLocation},
    {u"CONTENT_LENGTH_MISMATCH", Outcome::Incomplete, Cause::CutBody},
    {u"CHUNKED_ENCODING", Outcome::Incomplete, Cause::CutBody},
    {u"CONTENT_DECODING", Outcome::Incomplete, Cause::CorruptBody},
    {u"NETWORK_CHANGED", Outcome::Connection, Cause::Offline},
    {u"INTERNET_DISCONNECTED", Outcome::Connection, Cause::Offline},
    {u"INSUFFICIENT_RESOURCES", Outcome::Connection, Cause::Local},
    {u"OUT_OF_MEMORY", Outcome::Connection, Cause::Local},
    // These may be the doing of a policy or of our own rules, and need not be what a visitor gets.
    {u"BLOCKED_BY", Outcome::Protocol, Cause::Unreadable},
    {u"ABORTED", Outcome::Protocol, Cause::Unreadable},
};

} // namespace

Ending describeNetError(const QString &error)
{
    const QString message =
        Text::tr("The browser shows the error %1 instead of the page.").arg(excerpt(error, 80));
    for (const NetError &known : netErrors) {
        if (error.contains(known.part))
            return {known.outcome, known.cause, message};
    }
    return {Outcome::Protocol, Cause::None, message};
}

bool isResponseWithoutPage(const QString &error)
{
    return error == u"ERR_ABORTED" || error == u"ERR_HTTP_RESPONSE_CODE_FAILURE" ||
           error == u"ERR_INVALID_AUTH_CREDENTIALS" || error == u"ERR_INVALID_RESPONSE";
}

} // namespace batchfetch
