#include "http/failure.h"

#include "support/text.h"

namespace batchfetch {
namespace {

QString describeCertificate(const QSslError &error, const QString &host)
{
    const QSslCertificate certificate = error.certificate();
    switch (error.error()) {
    case QSslError::CertificateExpired:
        return Text::tr("The certificate expired on %1; the site's owner must renew it.")
            .arg(certificate.expiryDate().date().toString(Qt::ISODate));
    case QSslError::CertificateNotYetValid:
        return Text::tr("The certificate is not valid until %1; check this computer's clock.")
            .arg(certificate.effectiveDate().date().toString(Qt::ISODate));
    case QSslError::SelfSignedCertificate:
        return Text::tr("The certificate is self-signed; if you trust it, add it as a CA certificate.");
    case QSslError::SelfSignedCertificateInChain:
    case QSslError::CertificateUntrusted:
        return Text::tr(
            "The certificate comes from a self-signed authority that this computer does not trust; "
            "if you do, add it as a CA certificate.");
    case QSslError::UnableToGetIssuerCertificate:
    case QSslError::UnableToGetLocalIssuerCertificate:
    case QSslError::UnableToVerifyFirstCertificate:
        return Text::tr(
            "The certificate's issuer is unknown: the server is missing an intermediate certificate, "
            "or it uses a private authority that you can add as a CA certificate.");
    case QSslError::HostNameMismatch: {
        const QStringList names = certificate.subjectAlternativeNames().values() +
                                  certificate.subjectInfo(QSslCertificate::CommonName);
        return Text::tr("The certificate is for the wrong host: its name, “%1”, does not match %2.")
            .arg(excerpt(names.value(0), 80), host);
    }
    default: return Text::tr("The certificate was refused: %1.").arg(error.errorString());
    }
}

QString describeCertificates(const Hop &hop)
{
    QStringList faults;
    for (const QSslError &error : hop.tlsErrors)
        faults.append(describeCertificate(error, hop.url.host));
    faults.removeDuplicates();
    return faults.join(u' ');
}

QString describeHandshake(const QString &errorText, const Hop &hop)
{
    const bool isPlain =
        errorText.contains(u"wrong version number") || errorText.contains(u"packet length too long");
    if (isPlain && hop.isMapped)
        return Text::tr("Port %1 does not speak TLS.").arg(hop.port);
    if (isPlain)
        return Text::tr("Port %1 does not speak TLS. Try the URL with http://.").arg(hop.url.effectivePort());
    if (!QSslSocket::supportsSsl())
        return Text::tr(
            "This installation of Qt has no TLS plugin. Install it and OpenSSL to fetch https URLs.");
    return Text::tr(
        "The TLS handshake failed. The server may not serve https for this name, may be too old, or "
        "may want a client certificate.");
}

/// Only OpenSSL's text has the server's alert. In TLS 1.3 it comes after the handshake has seemed to succeed.
bool wantsClientCertificate(const QString &errorText, const Hop &hop)
{
    // In TLS 1.2 this alert may mean anything, but once a cipher is agreed there is nothing else to object
    // to.
    return (hop.hadAgreedOnCipher && errorText.contains(u"alert handshake failure")) ||
           errorText.contains(u"alert certificate required") || errorText.contains(u"alert bad certificate");
}

/// Qt reports many of a proxy's refusals as faults of the server, so all before the request has left are the
/// proxy's, except those of TLS within an open tunnel.
bool isProxyFault(QNetworkReply::NetworkError error, const Hop &hop)
{
    if (!hop.isProxied())
        return false;
    // Plain http has no tunnel, so the proxy is all that we talk to.
    if (!hop.url.secure && hop.proxy.type() != QNetworkProxy::Socks5Proxy)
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

Ending describeSilentProxy(const Hop &hop)
{
    return describeProxy(
        Text::tr("The proxy at %1 gave no connection to this host in time. Check the proxy settings."), hop);
}

Ending describeDirectFailure(QNetworkReply::NetworkError error, const QString &errorText, const Hop &hop)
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
                    Text::tr("The server hung up during the TLS handshake. It may not serve https "
                             "on port %1.")
                        .arg(port)};
        }
        return {Outcome::Connection, Cause::Reset,
                Text::tr("The server closed the connection without an HTTP answer. It may be "
                         "overloaded, or not a web server.")};
    case QNetworkReply::SslHandshakeFailedError:
        if (!hop.tlsErrors.isEmpty())
            return {Outcome::Tls, Cause::Certificate, describeCertificates(hop)};
        return {Outcome::Tls, QSslSocket::supportsSsl() ? Cause::Handshake : Cause::Unreadable,
                describeHandshake(errorText, hop)};
    case QNetworkReply::TimeoutError:
        return {Outcome::Timeout, Cause::Timeout,
                Text::tr("Gave up connecting to %1. It may be down or behind a firewall.").arg(host)};
    case QNetworkReply::ProtocolFailure:
    case QNetworkReply::NoError:
        return {Outcome::Protocol, Cause::Unreadable,
                Text::tr("The server's answer could not be read. Try the URL in a browser.")};
    default:
        if (!hop.connected) {
            return {Outcome::Connection, Cause::Offline,
                    Text::tr("This computer found no way to %1: a router, a firewall or a lack of ports "
                             "stopped the connection. Check its network, and fetch the row again.")
                        .arg(host)};
        }
        return {Outcome::Connection, Cause::Reset,
                Text::tr("The connection to %1 broke off before an answer came. Try again.").arg(host)};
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
                ? Text::tr("The proxy at %1 wants a valid name and password.")
                : Text::tr("The proxy at %1 could not be reached, or would not connect to this "
                           "host. Check the proxy settings."),
            hop);
    }
    if (hop.tlsErrors.isEmpty() && wantsClientCertificate(errorText, hop)) {
        return {Outcome::Tls, Cause::ClientCertificate,
                Text::tr("The server wants a client certificate, and BatchFetch has none. Try the URL in a "
                         "browser that has one.")};
    }
    return describeDirectFailure(error, errorText, hop);
}

Ending describeLookup(Lookup::Status status, const Hop &hop)
{
    const QString &name = hop.name;
    switch (status) {
    case Lookup::Status::NoResources: return describeShortage();
    case Lookup::Status::Offline: return describeOffline(Text::tr("a name server"));
    case Lookup::Status::NoSuchName:
        // A mapping's target is no part of the link.
        if (name != hop.url.host)
            return {Outcome::Dns, Cause::DnsFailure, Text::tr("The name %1 does not exist.").arg(name)};
        return {Outcome::Dns, Cause::NoSuchName,
                Text::tr("The name %1 does not exist. Check its spelling; the domain may have expired.")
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
        Text::tr("This computer has no descriptor, thread or memory left for the request. Raise its limits "
                 "or close other programs, and fetch the row again.")};
}

Ending describeTimeout(std::chrono::milliseconds limit, const Hop &hop)
{
    if (hop.isProxied() && !hop.connected)
        return describeSilentProxy(hop);
    QString what =
        Text::tr("Could not connect within %1: the connection or the TLS handshake did not finish.");
    if (hop.answered)
        what = Text::tr("The server answered, but the page was not complete after %1.");
    else if (hop.connected)
        what = Text::tr("The server did not answer within %1.");
    return {Outcome::Timeout, Cause::Timeout,
            what.arg(formatSeconds(limit)) + u' ' + Text::tr("Try a longer timeout.")};
}

Ending describeStall(std::chrono::milliseconds limit, const Hop &hop)
{
    if (hop.isProxied() && !hop.connected)
        return describeSilentProxy(hop);
    const QString what = hop.answered ? Text::tr("The server answered, then stalled for %1.")
                                      : Text::tr("The request stalled: nothing arrived for %1.");
    return {Outcome::Timeout, Cause::Timeout,
            what.arg(formatSeconds(limit)) + u' ' + Text::tr("Try a longer stall timeout.")};
}

Ending describeSlowDisk(std::chrono::milliseconds limit)
{
    return {Outcome::Timeout, Cause::Timeout,
            Text::tr("The body was not complete after %1, and was coming faster than the disk could take it. "
                     "Try a longer timeout.")
                .arg(formatSeconds(limit))};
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
