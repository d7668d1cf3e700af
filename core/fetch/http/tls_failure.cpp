#include "base/text.h"
#include "fetch/http/failure.h"

#include <QSslCertificateExtension>
#include <QSslKey>
#include <QSslSocket>

namespace batchfetch {
namespace {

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
    return std::any_of(extensions.begin(), extensions.end(), [](const QSslCertificateExtension &extension) {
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

} // namespace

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
        if (std::all_of(errors.begin(), errors.end(), lacksIssuer) &&
            namesSourceOfIssuer(errors.first().certificate())) {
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
    return Ending{Outcome::Tls, QSslSocket::supportsSsl() ? Cause::Handshake : Cause::Unreadable,
                  describeHandshake(errorText, hop)};
}

} // namespace batchfetch
