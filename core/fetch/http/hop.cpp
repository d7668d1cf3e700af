#include "fetch/http/hop.h"

#include "base/text.h"
#include "base/url/password.h"

#include <QSslConfiguration>

namespace batchfetch {
namespace {

QList<Header> headersOf(const QNetworkReply &reply)
{
    QList<Header> headers;
    headers.reserve(reply.rawHeaderPairs().size());
    for (const auto &[rawName, value] : reply.rawHeaderPairs()) {
        const QByteArray name = rawName.toLower();
        if (name == "set-cookie") {
            const QByteArrayList cookies = value.split('\n');
            for (const QByteArray &cookie : cookies)
                headers.append({name, cookie});
        } else if (name == "location") {
            headers.append({name, displayUrl(QString::fromLatin1(value)).toLatin1()});
        } else {
            headers.append({name, value});
        }
    }
    return headers;
}

} // namespace

bool isTransportError(QNetworkReply::NetworkError error)
{
    return (error != QNetworkReply::NoError && error <= QNetworkReply::UnknownProxyError) ||
           error == QNetworkReply::ProtocolFailure;
}

void ReplyFacts::follow(QNetworkReply &reply, const QObject &receiver)
{
    forget();
    QObject::connect(&reply, &QNetworkReply::socketStartedConnecting, &receiver,
                     [this] { m_sinceConnecting.start(); });
    QObject::connect(&reply, &QNetworkReply::requestSent, &receiver, [this] {
        if (!m_result.firstByteTime)
            noteSent();
    });
    if (!m_hop.url.secure)
        return;
    QObject::connect(&reply, &QNetworkReply::encrypted, &receiver,
                     [this, &reply] { noteCertificate(reply.sslConfiguration().peerCertificate()); });
    QObject::connect(&reply, &QNetworkReply::sslErrors, &receiver,
                     [this, &reply](const QList<QSslError> &errors) {
                         m_hop.tlsErrors = errors;
                         m_result.address = m_hop.address.toString();
                         const QSslCertificate own = reply.sslConfiguration().peerCertificate();
                         noteCertificate(own.isNull() ? errors.value(0).certificate() : own);
                     });
}

void ReplyFacts::forget()
{
    m_hop.tlsErrors.clear();
    m_hop.connected = false;
    m_hop.timesSent = 0;
    m_sinceConnecting.invalidate();
    m_sinceSent.invalidate();
    m_result.address.clear();
    m_result.connectTime.reset();
    m_result.firstByteTime.reset();
    m_result.certificateExpiry = {};
    m_result.certificateIssuer.clear();
}

void ReplyFacts::noteSent()
{
    // Qt sends a request as soon as it can, and again on a new connection if the old one has closed.
    m_sinceSent.start();
    m_hop.connected = true;
    m_hop.timesSent += m_sinceConnecting.isValid() ? 1 : 0;
    // A new connection takes at least 1 ms, because 0 means that a connection was reused.
    m_result.connectTime = std::chrono::milliseconds(
        m_sinceConnecting.isValid() ? std::max<qint64>(1, m_sinceConnecting.elapsed()) : 0);
    m_result.address = m_hop.address.toString();
}

void ReplyFacts::noteResponse(const QNetworkReply &reply, int status)
{
    // On Windows, a very quick response can overtake Qt's signal that the request was sent.
    if (!m_sinceSent.isValid())
        noteSent();
    m_hop.answered = true;
    m_result.status = status;
    m_result.viaHttpProxy = m_hop.isForwarded();
    if (m_result.redirects.isEmpty())
        m_result.firstStatus = status;
    m_result.headers = headersOf(reply);
    m_result.firstByteTime = std::chrono::milliseconds(m_sinceSent.elapsed());
    if (m_hop.url.secure)
        noteCertificate(reply.sslConfiguration().peerCertificate());
}

void ReplyFacts::noteCertificate(const QSslCertificate &certificate)
{
    if (certificate.isNull())
        return;
    m_result.certificateExpiry = certificate.expiryDate().toUTC();
    const QStringList names = certificate.issuerInfo(QSslCertificate::Organization) +
                              certificate.issuerInfo(QSslCertificate::CommonName);
    m_result.certificateIssuer = excerpt(names.value(0));
}

} // namespace batchfetch
