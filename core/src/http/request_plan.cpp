#include "http/request_plan.h"

#include <QCryptographicHash>
#include <QSslConfiguration>

namespace batchfetch {

RequestPlan::RequestPlan(FetchOptions options)
    : m_options(std::move(options)), m_proxies(m_options, QProcessEnvironment::systemEnvironment())
{
    for (QString &host : m_options.authHosts)
        host = namedHost(host);

    // Qt would otherwise carry cookies and passwords from one row to the next, and follow file: redirects.
    m_common.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    m_common.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    m_common.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    m_common.setAttribute(QNetworkRequest::AuthenticationReuseAttribute, QNetworkRequest::Manual);
    // Over HTTP/2 Qt fails healthy requests at a routine GOAWAY, and passes cut bodies as whole.
    m_common.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    m_common.setAttribute(QNetworkRequest::Http2CleartextAllowedAttribute, false);

    const QByteArray &agent = m_options.userAgent;
    m_common.setRawHeader("User-Agent",
                          agent.isEmpty() ? QByteArray("BatchFetch/" BATCHFETCH_VERSION) : agent);
    m_common.setRawHeader("Accept", "*/*");
    m_common.setRawHeader("Accept-Language", "*");
    // Naming the codings turns off Qt's own decoding, which reports a cut gzip body as a success.
    m_common.setRawHeader("Accept-Encoding", "gzip, deflate");
    configureTls();
}

QNetworkRequest RequestPlan::request(const WebUrl &row, const WebUrl &hop, const QNetworkProxy &proxy,
                                     const QByteArray &cookies) const
{
    QNetworkRequest request = m_common;
    // Qt 6.4 drops one slash of a path that starts with two, but not behind a dot segment, which it removes.
    request.setUrl(hop.pathAndQuery.startsWith(u"//")
                       ? QUrl(hop.origin() + QLatin1String("/.") + hop.pathAndQuery)
                       : hop.toQUrl());
    if (sharesCredentials(row, hop))
        addPrivateHeaders(request, row);
    // Qt logs in to a tunnel by itself, but with authentication set to manual not for a forwarded request.
    if (!hop.secure && proxy.isCachingProxy() && !proxy.user().isEmpty())
        request.setRawHeader("Proxy-Authorization",
                             "Basic " + QString(proxy.user() + u':' + proxy.password()).toUtf8().toBase64());
    if (!cookies.isEmpty()) {
        const QByteArray given = request.rawHeader("Cookie");
        request.setRawHeader("Cookie", given.isEmpty() ? cookies : given + "; " + cookies);
    }
    return request;
}

void RequestPlan::addPrivateHeaders(QNetworkRequest &request, const WebUrl &row) const
{
    QByteArray credentials = row.credentials;
    if (m_options.authHosts.isEmpty() || m_options.authHosts.contains(row.host)) {
        QList<QByteArray> seen;
        for (const Header &header : m_options.headers) {
            const QByteArray name = header.name.toLower();
            const char *separator = name == "cookie" ? "; " : ", ";
            // Qt would put its own in place of these two if they were empty, and then decode bodies itself.
            if (header.value.isEmpty() && (name == "accept-encoding" || name == "user-agent"))
                continue;
            // A null value would remove the header instead of sending it empty.
            const QByteArray value = header.value.isNull() ? QByteArray("") : header.value;
            request.setRawHeader(header.name,
                                 seen.contains(name) ? request.rawHeader(name) + separator + value : value);
            seen.append(name);
        }
        if (credentials.isEmpty())
            credentials = m_options.credentials.toUtf8();
    }
    if (!credentials.isEmpty())
        request.setRawHeader("Authorization", "Basic " + credentials.toBase64());
}

void RequestPlan::configureTls()
{
    if (!m_options.insecure && m_options.caCertificates.isEmpty())
        return;
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    if (m_options.insecure) {
        tls.setPeerVerifyMode(QSslSocket::VerifyNone);
        m_trust = "any";
    } else {
        // Adding a root turns off Qt's loading of the system's on demand, so they are all listed.
        static const QList<QSslCertificate> systemRoots = QSslConfiguration::systemCaCertificates();
        tls.setCaCertificates(systemRoots + m_options.caCertificates);
        for (const QSslCertificate &certificate : std::as_const(m_options.caCertificates))
            m_trust += certificate.digest(QCryptographicHash::Sha256);
    }
    m_common.setSslConfiguration(tls);
}

QString sentUrl(const QNetworkRequest &request)
{
    QString url = request.url().toString(QUrl::FullyEncoded);
    const qsizetype path = url.indexOf(u'/', url.indexOf(u"//") + 2);
    return QStringView(url).sliced(path).startsWith(u"/./") ? url.remove(path, 2) : url;
}

bool sharesCredentials(const WebUrl &row, const WebUrl &hop)
{
    const bool upgrade = !row.secure && hop.secure && row.port < 0;
    return row.host == hop.host && row.port == hop.port && (row.secure == hop.secure || upgrade);
}

} // namespace batchfetch
