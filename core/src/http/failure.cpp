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

QString describeTls(const QString &errorText, const Hop &hop)
{
    QStringList causes;
    for (const QSslError &error : hop.tlsErrors)
        causes.append(describeCertificate(error, hop.url.host));
    causes.removeDuplicates();
    if (!causes.isEmpty())
        return causes.join(u' ');
    if (errorText.contains(u"wrong version number") || errorText.contains(u"packet length too long"))
        return Text::tr("Port %1 does not speak TLS. Try the URL with http://.").arg(hop.url.effectivePort());
    if (!QSslSocket::supportsSsl())
        return Text::tr(
            "This installation of Qt has no TLS plugin. Install it and OpenSSL to fetch https URLs.");
    return Text::tr(
        "The TLS handshake failed. The server may not serve https for this name, may be too old, or "
        "may want a client certificate.");
}

/// Plain http goes to the proxy itself, so Qt reports the proxy's faults as if they were the server's.
bool isProxyFault(QNetworkReply::NetworkError error, const Hop &hop)
{
    if (hop.proxy.type() == QNetworkProxy::NoProxy)
        return false;
    if (error >= QNetworkReply::ProxyConnectionRefusedError && error <= QNetworkReply::UnknownProxyError)
        return true;
    const bool tunnelled = hop.url.secure || hop.proxy.type() == QNetworkProxy::Socks5Proxy;
    return tunnelled ? error == QNetworkReply::UnknownNetworkError && !hop.sent : !hop.sent;
}

Ending describeProxy(QNetworkReply::NetworkError error, const Hop &hop)
{
    const QString proxy = hop.proxy.hostName() + u':' + QString::number(hop.proxy.port());
    if (error == QNetworkReply::ProxyAuthenticationRequiredError)
        return {Outcome::Proxy, Text::tr("The proxy at %1 wants a valid name and password.").arg(proxy)};
    return {Outcome::Proxy,
            Text::tr("The proxy at %1 could not be reached, or would not connect to this host. "
                     "Check the proxy settings.")
                .arg(proxy)};
}

} // namespace

Ending describeFailure(QNetworkReply::NetworkError error, const QString &errorText, const Hop &hop)
{
    if (isProxyFault(error, hop))
        return describeProxy(error, hop);
    const QString &host = hop.url.host;
    const QString port = QString::number(hop.url.effectivePort());
    switch (error) {
    case QNetworkReply::HostNotFoundError:
        return {Outcome::Dns,
                Text::tr("Could not resolve the name %1. Check its spelling, and that you are online.")
                    .arg(host)};
    case QNetworkReply::ConnectionRefusedError:
        return {
            Outcome::Connection,
            Text::tr("The connection was refused: nothing is listening on port %1 of %2.").arg(port, host)};
    case QNetworkReply::RemoteHostClosedError:
        if (hop.url.secure && !hop.sent) {
            return {Outcome::Tls,
                    Text::tr("The server hung up during the TLS handshake. It may not serve https "
                             "on port %1.")
                        .arg(port)};
        }
        return {Outcome::Connection,
                Text::tr("The server closed the connection without an HTTP answer. It may be "
                         "overloaded, or not a web server.")};
    case QNetworkReply::SslHandshakeFailedError: return {Outcome::Tls, describeTls(errorText, hop)};
    case QNetworkReply::TimeoutError:
        return {Outcome::Timeout,
                Text::tr("Gave up connecting to %1. It may be down or behind a firewall.").arg(host)};
    case QNetworkReply::ProtocolFailure:
    case QNetworkReply::NoError:
        return {Outcome::Protocol,
                Text::tr("The server's answer could not be read. Try the URL in a browser.")};
    default:
        return {Outcome::Connection,
                Text::tr("The connection to %1 failed. Check that it can be reached from this network.")
                    .arg(host)};
    }
}

Ending describeTimeout(std::chrono::milliseconds limit, const Hop &hop)
{
    QString what =
        Text::tr("Could not connect within %1: the name lookup, the connection or the TLS handshake "
                 "did not finish.");
    if (hop.answered)
        what = Text::tr("The server answered, but the page was not complete after %1.");
    else if (hop.sent)
        what = Text::tr("The server did not answer within %1.");
    return {Outcome::Timeout, what.arg(formatSeconds(limit)) + u' ' + Text::tr("Try a longer timeout.")};
}

Ending describeStall(std::chrono::milliseconds limit, const Hop &hop)
{
    const QString what = hop.answered ? Text::tr("The server answered, then stalled for %1.")
                                      : Text::tr("The request stalled: nothing arrived for %1.");
    return {Outcome::Timeout,
            what.arg(formatSeconds(limit)) + u' ' + Text::tr("Try a longer stall timeout.")};
}

Ending describeSlowDisk(std::chrono::milliseconds limit)
{
    return {Outcome::Timeout,
            Text::tr("The body was not complete after %1, and was coming faster than the disk could take it. "
                     "Try a longer timeout.")
                .arg(formatSeconds(limit))};
}

Ending describeStop(Outcome outcome, bool started)
{
    if (outcome == Outcome::BatchTimeout) {
        return {outcome, started
                             ? Text::tr("The batch ran out of time during this request. Fetch it again.")
                             : Text::tr("The batch ran out of time before this row's turn. Fetch it again.")};
    }
    return {outcome, started ? Text::tr("Cancelled during this request. Fetch it again.")
                             : Text::tr("Cancelled before this row's turn. Fetch it again.")};
}

} // namespace batchfetch
