#include "fetch/http/failure.h"

#include "base/text.h"

namespace batchfetch {
namespace {

/// Qt reports many refusals by a proxy as errors of the server. So every failure before the request is sent
/// is blamed on the proxy, except for a TLS failure inside an open tunnel.
bool isProxyFault(QNetworkReply::NetworkError error, const Hop &hop)
{
    if (!hop.isProxied())
        return false;
    if (hop.isForwarded())
        return true;
    if (error >= QNetworkReply::ProxyConnectionRefusedError && error <= QNetworkReply::UnknownProxyError)
        return true;
    return !hop.connected && !(hop.url.secure && (error == QNetworkReply::SslHandshakeFailedError ||
                                                  error == QNetworkReply::RemoteHostClosedError));
}

Ending describeProxy(const QString &what, const Hop &hop)
{
    return {Outcome::Proxy, Cause::Proxy,
            what.arg(hop.proxy.hostName() + u':' + QString::number(hop.proxy.port()))};
}

/// A timeout before the connection is made is blamed on the proxy, if there is one.
Ending describeTimeoutAs(const QString &message, const Hop &hop)
{
    if (!hop.isProxied() || hop.connected)
        return {Outcome::Timeout, Cause::Timeout, message};
    return describeProxy(
        Text::tr("The proxy at %1 did not connect to this host in time. Check the proxy settings."), hop);
}

Ending describeDirectFailure(QNetworkReply::NetworkError error, const Hop &hop)
{
    const QString &host = hop.url.host;
    const QString port = QString::number(hop.isMapped ? hop.port : hop.url.effectivePort());
    switch (error) {
    case QNetworkReply::ConnectionRefusedError:
        return {
            Outcome::Connection, Cause::Refused,
            Text::tr("The connection was refused: nothing is listening on port %1 of %2.").arg(port, host)};
    case QNetworkReply::RemoteHostClosedError:
        if (hop.url.secure && !hop.connected) {
            return {Outcome::Tls, Cause::Reset,
                    Text::tr("The server disconnected during the TLS handshake. It may not serve https "
                             "on port %1.")
                        .arg(port)};
        }
        return {Outcome::Connection, Cause::Reset,
                Text::tr("The server closed the connection without an HTTP answer. It may be "
                         "overloaded, or not a web server.")};
    case QNetworkReply::TimeoutError:
        return {Outcome::Timeout, Cause::Timeout,
                Text::tr("Gave up connecting to %1. It may be down or behind a firewall.").arg(host)};
    case QNetworkReply::ProtocolFailure:
    case QNetworkReply::NoError: return describeQtLimit(Text::tr("The server's answer could not be read."));
    default:
        if (!hop.connected) {
            return {Outcome::Connection, Cause::Offline,
                    Text::tr("This computer could not connect to %1: a router, a firewall or a lack of ports "
                             "stopped the connection. Check its network, and fetch the row again.")
                        .arg(host)};
        }
        return {Outcome::Connection, Cause::Reset,
                Text::tr("The connection to %1 was lost before a response arrived. Try again.").arg(host)};
    }
}

} // namespace

Ending describeFailure(QNetworkReply::NetworkError error, const QString &errorText, const Hop &hop)
{
    if (errorText == QCoreApplication::translate("QNativeSocketEngine", "Out of resources"))
        return describeShortage();
    if (isProxyFault(error, hop)) {
        return describeProxy(
            error == QNetworkReply::ProxyAuthenticationRequiredError
                ? Text::tr("The proxy at %1 requires a valid user name and password.")
                : Text::tr("The proxy at %1 could not be reached, or would not connect to this "
                           "host. Check the proxy settings."),
            hop);
    }
    const auto tlsFailure = describeTlsFailure(error, errorText, hop);
    return tlsFailure ? *tlsFailure : describeDirectFailure(error, hop);
}

Ending describeLookup(Lookup::Status status, const Hop &hop)
{
    const QString &name = hop.name;
    switch (status) {
    case Lookup::Status::NoResources: return describeShortage();
    case Lookup::Status::Offline: return describeOffline(Text::tr("a name server"));
    case Lookup::Status::NoSuchName:
        // The target of a mapping is not part of the link, so the link is not to blame.
        if (name != hop.url.host)
            return {Outcome::Dns, Cause::DnsFailure, Text::tr("The name %1 does not exist.").arg(name)};
        return {Outcome::Dns, Cause::NoSuchName,
                Text::tr("The name %1 does not exist. Check its spelling; the domain may have expired.")
                    .arg(name)};
    case Lookup::Status::Blocked:
        return {Outcome::Dns, Cause::DnsFailure,
                Text::tr("The name server gives no real address for %1, as filters do for a name that they "
                         "block. Try it from another network.")
                    .arg(name)};
    case Lookup::Status::Silent:
        return {Outcome::Timeout, Cause::DnsFailure,
                Text::tr("No name server answered for %1 in time. Try again, and check that you are online.")
                    .arg(name)};
    default:
        return {Outcome::Dns, Cause::DnsFailure,
                Text::tr("Could not resolve the name %1: a name server failed. Try again, and check that you "
                         "are online.")
                    .arg(name)};
    }
}

Ending describeOffline(const QString &host)
{
    return {
        Outcome::Connection, Cause::Offline,
        Text::tr("This computer has no route to %1. Check its network, and fetch the row again.").arg(host)};
}

Ending describeShortage()
{
    return {
        Outcome::Connection, Cause::Local,
        Text::tr(
            "This computer has no file descriptor, thread or memory left for the request. Raise its limits "
            "or close other programs, and fetch the row again.")};
}

Ending describeTimeout(std::chrono::milliseconds limit, const Hop &hop)
{
    QString what =
        Text::tr("Could not connect within %1: the connection or the TLS handshake did not finish.");
    if (hop.answered)
        what = Text::tr("The server answered, but the page was not complete after %1.");
    else if (hop.connected)
        what = Text::tr("The server did not answer within %1.");
    return describeTimeoutAs(what.arg(formatSeconds(limit)) + u' ' + Text::tr("Try a longer timeout."), hop);
}

Ending describeStall(std::chrono::milliseconds limit, const Hop &hop)
{
    const QString what = hop.answered ? Text::tr("The server answered, then stalled for %1.")
                                      : Text::tr("The request stalled: nothing arrived for %1.");
    return describeTimeoutAs(what.arg(formatSeconds(limit)) + u' ' + Text::tr("Try a longer stall timeout."),
                             hop);
}

Ending describeSlowDisk(std::chrono::milliseconds limit)
{
    return {Outcome::Timeout, Cause::Timeout,
            Text::tr("The body was not complete after %1, and was coming faster than the disk could take it. "
                     "Try a longer timeout.")
                .arg(formatSeconds(limit))};
}

Ending describeCutBody()
{
    return {Outcome::Incomplete, Cause::CutBody,
            Text::tr("The body was cut short. Try again; if it happens again, the server is at fault.")};
}

Ending describeCorruptBody()
{
    return {Outcome::Incomplete, Cause::CorruptBody,
            Text::tr("The body is labelled as compressed but could not be decompressed. Check the server's "
                     "compression settings.")};
}

Ending describeQtLimit(const QString &sentence, Outcome outcome)
{
    return {outcome, Cause::Unreadable, sentence + u' ' + Text::tr("Try the URL in a browser.")};
}

Ending describeUnframedBody()
{
    return describeQtLimit(Text::tr("Qt cannot tell where this page ends."));
}

Ending describeEndlessResponse()
{
    return describeQtLimit(
        Text::tr("The response filled the memory before Qt reported its status, so it was aborted."));
}

Ending describeUnmapped(const QString &missingMapping, bool isRedirect)
{
    return {isRedirect ? Outcome::Redirect : Outcome::Cancelled, Cause::Unmapped,
            Text::tr("Not requested, because no mapping covers this host and port, and the request would "
                     "reach the live site. Add the mapping “%1”.")
                .arg(missingMapping)};
}

Ending describePrivateAddress(const QString &address, bool isRedirect)
{
    return {isRedirect ? Outcome::Redirect : Outcome::Cancelled, Cause::PrivateAddress,
            Text::tr("Not requested, because a public server led to the private address %1. If that is "
                     "intended, allow private addresses.")
                .arg(address)};
}

Ending describeStop(Outcome outcome, bool started)
{
    if (outcome == Outcome::BatchTimeout) {
        return {outcome, Cause::Stopped,
                started ? Text::tr("The batch ran out of time during this request. Fetch it again.")
                        : Text::tr("The batch ran out of time before this row's turn. Fetch it again.")};
    }
    return {outcome, Cause::Stopped,
            started ? Text::tr("Cancelled during this request. Fetch it again.")
                    : Text::tr("Cancelled before this row's turn. Fetch it again.")};
}

} // namespace batchfetch
