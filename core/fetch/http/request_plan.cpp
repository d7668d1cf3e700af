#include "fetch/http/request_plan.h"

#include "base/masking.h"
#include "base/text.h"
#include "base/url/host.h"
#include "system/network.h"

#include <QCryptographicHash>
#include <QFile>
#include <QSslConfiguration>

namespace batchfetch {
namespace {

/// Qt 6.4 drops one slash from a path that starts with two, unless a dot segment comes first.
QUrl urlForQt(const WebUrl &url)
{
    return url.pathAndQuery.startsWith(u"//") ? QUrl(url.origin() + QLatin1String("/.") + url.pathAndQuery)
                                              : url.toQUrl();
}

/// Qt is given the IP address, so that it makes no lookup. The name is still used for Host, SNI and
/// certificate validation, and Qt keeps separate connections for different names.
void setTarget(QNetworkRequest &request, const Hop &hop)
{
    WebUrl target = hop.url;
    if (!hop.address.isNull()) {
        target.host = hop.address.toString().replace(u'%', QLatin1String("%25"));
        target.port = hop.port;
    }
    if (target.host == hop.url.host && target.effectivePort() == hop.url.effectivePort())
        return request.setUrl(urlForQt(hop.url));
    request.setUrl(urlForQt(target));
    request.setRawHeader("Host", hop.url.authority().toLatin1());
    request.setPeerVerifyName(withoutFinalDot(hop.url.host).toString());
}

const QList<QSslCertificate> &systemRoots()
{
    static const QList<QSslCertificate> roots = QSslConfiguration::systemCaCertificates();
    return roots;
}

} // namespace

SecretScope::SecretScope(const QStringList &authHosts, const QStringList &namedAddresses)
    : m_allowsAll(authHosts.contains(u"*"))
{
    QStringList bareHosts;
    for (const QString &name : authHosts) {
        m_authHosts.append(namedHost(name));
        if (!startsWithHttp(name))
            bareHosts.append(m_authHosts.last());
        if (const auto named =
                parseUrl(startsWithHttp(name) ? name : QString(QLatin1String("https://") + name.trimmed())))
            m_namedOrigins.insert(named->origin());
    }
    for (const QString &address : namedAddresses) {
        auto url = parseUrl(address);
        if (!url)
            continue;
        m_namedHosts.append(url->host);
        // A login host that is named without a scheme takes the sitemap's scheme and port.
        for (const QString &host : bareHosts + QStringList{url->host}) {
            url->host = host;
            m_namedOrigins.insert(url->origin());
            if (url->port < 0)
                m_namedOrigins.insert(QLatin1String("https://") + url->authority());
        }
    }
}

bool SecretScope::allowsHeaders(const WebUrl &row) const
{
    return m_allowsAll || m_authHosts.isEmpty() || m_authHosts.contains(row.host);
}

bool SecretScope::allowsSecrets(const WebUrl &row, Provenance provenance) const
{
    if (m_allowsAll || !allowsHeaders(row))
        return m_allowsAll;
    if (!provenance.isFromUser)
        return m_namedOrigins.contains(row.origin());
    return !m_authHosts.isEmpty() || m_namedHosts.isEmpty() || m_namedHosts.contains(row.host);
}

bool sharesCredentials(const WebUrl &row, const WebUrl &hop)
{
    const bool upgrade = !row.secure && hop.secure && row.port < 0;
    return row.host == hop.host && row.port == hop.port && (row.secure == hop.secure || upgrade);
}

RequestPlan::RequestPlan(FetchOptions options, const PlanExtras &extras)
    : m_options(std::move(options)), m_asBrowser(extras.asBrowser),
      m_isCapChosen(extras.isCapChosen || m_options.maxBytes != FetchOptions().maxBytes),
      m_stopsInLargeFiles(extras.stopsInLargeFiles && !m_isCapChosen),
      m_secrets(m_options.authHosts, extras.namedAddresses), m_cookies(m_options.cookies),
      m_rootsFile(qEnvironmentVariable("SSL_CERT_FILE")),
      m_proxies(m_options, QProcessEnvironment::systemEnvironment()),
      m_mappings(m_options.resolve, m_options.connectTo)
{
    for (const QString &name : std::as_const(m_options.authHosts)) {
        if (name != u"*")
            m_unusedAuthHosts.append(namedHost(name));
    }
    m_unusedAuthHosts.removeDuplicates();

    // Qt would otherwise carry cookies and passwords from one row to the next, and follow file: redirects.
    m_common.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    m_common.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    m_common.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    m_common.setAttribute(QNetworkRequest::AuthenticationReuseAttribute, QNetworkRequest::Manual);
    // Over HTTP/2 Qt fails healthy requests at a routine GOAWAY, and reports truncated bodies as complete.
    m_common.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    m_common.setAttribute(QNetworkRequest::Http2CleartextAllowedAttribute, false);

    if (m_options.userAgent.isEmpty())
        m_options.userAgent = "BatchFetch/" BATCHFETCH_VERSION;
    configureTls();
    // A batch must not reuse a tunnel that was opened with another batch's login.
    m_trust += basicProxyLogin(m_options.proxy);
}

Fallible<Route> RequestPlan::routeFor(const WebUrl &url)
{
    if (auto mapped = m_mappings.apply(url))
        return Route{.destination = std::move(*mapped), .isMapped = true};
    if (const QString missing = m_mappings.missingFor(url); !missing.isEmpty())
        return Route{.missingMapping = missing};
    const auto proxy = m_proxies.proxyFor(url);
    if (!proxy)
        return proxy.problem();
    if (proxy->type() != QNetworkProxy::NoProxy)
        return Route{*proxy};
    return Route{.destination = destinationOf(url.host, url.effectivePort())};
}

QStringList RequestPlan::describeUnused() const
{
    QStringList sentences;
    for (const QString &mapping : m_mappings.unused())
        sentences.append(
            Text::tr("No row used the mapping “%1”. Check its host and port, and that no other overrides it.")
                .arg(excerpt(mapping)));
    for (const QString &host : m_unusedAuthHosts)
        sentences.append(Text::tr("No row was sent to the login host %1. Check its spelling.").arg(host));
    return sentences;
}

QNetworkRequest RequestPlan::request(const WebUrl &row, Provenance provenance, const Hop &hop,
                                     const QByteArray &cookies)
{
    QNetworkRequest request = m_common;
    // This comes first, since some servers reject a request whose first header is not Host.
    setTarget(request, hop);
    // Asking loads OpenSSL, which plain http does not need.
    if (const auto tls = hop.url.secure ? tlsSettingsOfSystem() : std::nullopt;
        tls && !m_options.insecure && m_options.caCertificates.isEmpty())
        request.setSslConfiguration(*tls);
    request.setRawHeader("User-Agent", m_options.userAgent);
    request.setRawHeader(
        "Accept", m_asBrowser ? "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8" : "*/*");
    request.setRawHeader("Accept-Language", m_asBrowser ? "en-US,en;q=0.9" : "*");
    // Setting this header turns off Qt's own decoding, which reports a truncated gzip body as a success.
    request.setRawHeader("Accept-Encoding", "gzip, deflate");
    for (const Header &header :
         sharesCredentials(row, hop.url) ? usersHeaders(row, provenance) : QList<Header>())
        request.setRawHeader(header.name, header.value);
    // With authentication set to manual, Qt does not log in for a forwarded request.
    if (!hop.url.secure && hop.proxy.isCachingProxy() && !hop.proxy.user().isEmpty())
        request.setRawHeader("Proxy-Authorization", basicProxyLogin(hop.proxy));
    if (!cookies.isEmpty()) {
        const QByteArray given = request.rawHeader("Cookie");
        request.setRawHeader("Cookie", given.isEmpty() ? cookies : given + "; " + cookies);
    }
    return request;
}

void RequestPlan::trustRootsOfEnvironment()
{
    QFile file(std::exchange(m_rootsFile, {}));
    if (file.fileName().isEmpty() || !file.open(QIODevice::ReadOnly))
        return;
    QList<QSslCertificate> roots = QSslCertificate::fromDevice(&file);
    const QSet<QSslCertificate> known(systemRoots().begin(), systemRoots().end());
    roots.removeIf([&](const QSslCertificate &root) { return known.contains(root); });
    if (roots.isEmpty())
        return;
    m_options.caCertificates += roots;
    configureTls();
}

QList<Header> RequestPlan::usersHeaders(const WebUrl &row, Provenance provenance)
{
    QList<Header> headers;
    const auto valueOf = [&](const QByteArray &name) -> QByteArray & {
        const auto found = std::ranges::find_if(
            headers, [&](const Header &each) { return each.name.compare(name, Qt::CaseInsensitive) == 0; });
        return found == headers.end() ? headers.emplaceBack(Header{name, {}}).value : found->value;
    };
    QByteArray credentials = row.credentials;
    if (m_secrets.allowsHeaders(row)) {
        const bool getsSecrets = m_secrets.allowsSecrets(row, provenance);
        m_unusedAuthHosts.removeOne(row.host);
        for (const Header &header : std::as_const(m_options.headers)) {
            if (!getsSecrets && isSecretRequestHeader(header))
                continue;
            const QByteArray name = header.name.toLower();
            // Qt would replace these two with its defaults if they were empty, and then decode bodies itself.
            if (header.value.isEmpty() && (name == "accept-encoding" || name == "user-agent"))
                continue;
            // The value must not stay null, which would remove the header instead of sending it empty.
            QByteArray &value = valueOf(header.name);
            value = value.isNull() ? QByteArray("") : QByteArray(value + (name == "cookie" ? "; " : ", "));
            value.append(header.value);
        }
        if (credentials.isEmpty() && getsSecrets)
            credentials = m_options.credentials.toUtf8();
    }
    if (!credentials.isEmpty())
        valueOf("Authorization") = "Basic " + credentials.toBase64();
    return headers;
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
        // Adding a root stops Qt from loading the system's roots on demand, so they are all listed.
        tls.setCaCertificates(systemRoots() + m_options.caCertificates);
        for (const QSslCertificate &certificate : std::as_const(m_options.caCertificates))
            m_trust += certificate.digest(QCryptographicHash::Sha256);
    }
    m_common.setSslConfiguration(tls);
}

std::chrono::milliseconds inactivityTimeout(const FetchOptions &options)
{
    return options.stallTimeout.count() > 0 ? std::min(options.stallTimeout, options.timeout)
                                            : options.timeout;
}

QString sentUrl(const WebUrl &url)
{
    QString text = urlForQt(url).toString(QUrl::FullyEncoded);
    const qsizetype path = text.indexOf(u'/', text.indexOf(u"//") + 2);
    return QStringView(text).sliced(path).startsWith(u"/./") ? text.remove(path, 2) : text;
}

bool isRespelled(const WebUrl &url)
{
    // Qt would escape the % of an escape too, so each piece between them is encoded alone.
    const auto encoded = [](const QString &text, const QByteArray &kept) {
        QByteArrayList pieces = text.toUtf8().split('%');
        for (QByteArray &piece : pieces)
            piece = piece.toPercentEncoding(kept);
        return pieces.join('%');
    };
    const QString path = url.path();
    const QByteArray keptInPath = "!$&'()*+,/:;=@[]|";
    const QByteArray asBrowsers =
        encoded(path, keptInPath) + encoded(url.pathAndQuery.sliced(path.size()), keptInPath + "?\\^`{}");
    return url.hadStrayPercent || !sentUrl(url).endsWith(QLatin1String(asBrowsers));
}

} // namespace batchfetch
