#include "fetch/http/failure.h"

#include "base/text.h"

#include <QSslCertificateExtension>
#include <QSslKey>
#include <QSslSocket>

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

/// Qt has no code for several of OpenSSL's errors, so the reason is inferred from the certificate.
QString describeUnspecifiedError(const QSslCertificate &certificate)
{
    const QSslKey key = certificate.publicKey();
    if (!key.isNull() && key.length() < (key.algorithm() == QSsl::Ec ? 224 : 2048)) {
        return Text::tr("A certificate's key is too short, at %1 bits; the site's owner must replace it.")
            .arg(key.length());
    }
    // These are the object identifiers of md5WithRSAEncryption, sha1WithRSAEncryption and ecdsa-with-SHA1.
    for (const char *algorithm : {"06092a864886f70d010104", "06092a864886f70d010105", "06072a8648ce3d0401"}) {
        if (certificate.toDer().contains(QByteArray::fromHex(algorithm)))
            return Text::tr("A certificate is signed with SHA-1 or MD5, which is too weak; the site's owner "
                            "must replace it.");
    }
    return Text::tr("A certificate breaks a limit on its use: a name constraint, its key usage, or a "
                    "critical extension that is unknown. The site's owner must replace it.");
}

bool lacksIssuer(const QSslError &error)
{
    return error.error() == QSslError::UnableToGetIssuerCertificate ||
           error.error() == QSslError::UnableToGetLocalIssuerCertificate ||
           error.error() == QSslError::UnableToVerifyFirstCertificate;
}

/// Browsers download a missing intermediate from the address in this extension.
bool namesSourceOfIssuer(const QSslCertificate &certificate)
{
    const QList<QSslCertificateExtension> extensions = certificate.extensions();
    return std::ranges::any_of(extensions, [](const QSslCertificateExtension &extension) {
        return extension.name() == u"authorityInfoAccess" &&
               extension.value().toMap().contains(QStringLiteral("caIssuers"));
    });
}

QString describeCertificate(const QSslError &error, const QString &host)
{
    if (lacksIssuer(error))
        return Text::tr(
            "The certificate's issuer is unknown: the server is missing an intermediate certificate, "
            "or it uses a private authority that you can add as a CA certificate.");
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
    case QSslError::HostNameMismatch: {
        const QStringList names = certificate.subjectAlternativeNames().values() +
                                  certificate.subjectInfo(QSslCertificate::CommonName);
        return Text::tr("The certificate is for the wrong host: its name, “%1”, does not match %2.")
            .arg(excerpt(names.value(0), 80), host);
    }
    case QSslError::UnspecifiedError: return describeUnspecifiedError(certificate);
    default: return Text::tr("The certificate was refused: %1.").arg(error.errorString());
    }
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

/// Only OpenSSL's error text has the server's alert. In TLS 1.3 it arrives after the handshake seems done.
bool wantsClientCertificate(const QString &errorText, const Hop &hop)
{
    // In TLS 1.2 "handshake failure" may mean anything, but after a cipher is agreed no other reason is left.
    return (hop.hadAgreedOnCipher && errorText.contains(u"alert handshake failure")) ||
           errorText.contains(u"alert certificate required") || errorText.contains(u"alert bad certificate");
}

/// Names the rule if OpenSSL is stricter here than browsers are, and otherwise returns an empty string.
QString whyOnlyOpenSslRefuses(const QString &errorText)
{
    if (errorText.contains(u"legacy renegotiation"))
        return Text::tr("it lacks secure renegotiation");
    if (errorText.contains(u"key too small"))
        return Text::tr("its key is too short");
    if (errorText.contains(u"wrong signature type") || errorText.contains(u"legacy sigalg"))
        return Text::tr("it signs with SHA-1");
    return {};
}

/// Returns nothing unless the TLS handshake or a certificate caused the failure.
std::optional<Ending> describeTlsFailure(QNetworkReply::NetworkError error, const QString &errorText,
                                         const Hop &hop)
{
    const QList<QSslError> &errors = hop.tlsErrors;
    if (errors.isEmpty() && wantsClientCertificate(errorText, hop)) {
        return Ending{
            Outcome::Tls, Cause::ClientCertificate,
            Text::tr("The server wants a client certificate, and BatchFetch has none. Try the URL in a "
                     "browser that has one.")};
    }
    if (error != QNetworkReply::SslHandshakeFailedError)
        return std::nullopt;
    if (!errors.isEmpty()) {
        if (std::ranges::all_of(errors, lacksIssuer) && namesSourceOfIssuer(errors.first().certificate())) {
            return Ending{
                Outcome::Tls, Cause::IncompleteChain,
                Text::tr("The server does not send the certificate of its issuer. Browsers may download it, "
                         "but other clients fail; the site's owner should send the whole chain.")};
        }
        QStringList sentences;
        for (const QSslError &each : errors)
            sentences.append(describeCertificate(each, hop.url.host));
        sentences.removeDuplicates();
        return Ending{Outcome::Tls, Cause::Certificate, sentences.join(u' ')};
    }
    if (const QString why = whyOnlyOpenSslRefuses(errorText); !why.isEmpty()) {
        return Ending{Outcome::Tls, Cause::Unreadable,
                      Text::tr("OpenSSL refuses this server's TLS, because %1. Try the URL in a browser, "
                               "which may accept it.")
                          .arg(why)};
    }
    // Other TLS libraries do not say enough to tell a broken server from one that wants a client certificate.
    const bool knowsWhy = QSslSocket::supportsSsl() && QSslSocket::activeBackend() == u"openssl";
    return Ending{Outcome::Tls, knowsWhy ? Cause::Handshake : Cause::Unreadable,
                  describeHandshake(errorText, hop)};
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
