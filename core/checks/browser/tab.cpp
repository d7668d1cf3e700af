#include "checks/browser/tab.h"

#include "base/url/host.h"

#include <QJsonArray>

namespace batchfetch {
namespace {

/// Leaves out the headers that describe the client or its connection, for which the browser has its own.
QList<Header> headersForBrowser(QList<Header> headers)
{
    static const QByteArrayList own{"accept-encoding", "connection", "content-length", "host",
                                    "keep-alive",      "te",         "trailer",        "transfer-encoding",
                                    "upgrade",         "user-agent"};
    headers.removeIf([](const Header &header) {
        const QByteArray name = header.name.toLower();
        return own.contains(name) || name.startsWith("proxy-");
    });
    return headers;
}

QJsonArray mergedHeaders(const QJsonObject &browsers, const QList<Header> &users)
{
    QMap<QString, QJsonObject> byName;
    for (auto header = browsers.begin(); header != browsers.end(); ++header)
        byName.insert(header.key().toLower(), jsonOf({{"name", header.key()}, {"value", header.value()}}));
    for (const Header &header : users) {
        const QString name = QString::fromLatin1(header.name);
        QString value = QString::fromUtf8(header.value);
        if (name.toLower() == u"cookie" && byName.contains(name.toLower()))
            value += QLatin1String("; ") + byName[name.toLower()][u"value"].toString();
        byName.insert(name.toLower(), jsonOf({{"name", name}, {"value", value}}));
    }
    QJsonArray merged;
    for (const QJsonObject &header : std::as_const(byName))
        merged.append(header);
    return merged;
}

QJsonObject cookieToJson(const QNetworkCookie &cookie)
{
    QJsonObject json = jsonOf({{"name", QString::fromUtf8(cookie.name())},
                               {"value", QString::fromUtf8(cookie.value())},
                               {"domain", inBracketsIfIpv6(cookie.domain())},
                               {"path", cookie.path()},
                               {"secure", cookie.isSecure()},
                               {"httpOnly", cookie.isHttpOnly()}});
    if (!cookie.isSessionCookie())
        json[u"expires"] = cookie.expirationDate().toSecsSinceEpoch();
    return json;
}

QNetworkCookie cookieFromJson(const QJsonValue &json)
{
    QNetworkCookie cookie(json[u"name"].toString().toUtf8(), json[u"value"].toString().toUtf8());
    cookie.setDomain(json[u"domain"].toString().remove(u'[').remove(u']'));
    cookie.setPath(json[u"path"].toString());
    cookie.setSecure(json[u"secure"].toBool());
    cookie.setHttpOnly(json[u"httpOnly"].toBool());
    if (!json[u"session"].toBool())
        cookie.setExpirationDate(
            QDateTime::fromSecsSinceEpoch(static_cast<qint64>(json[u"expires"].toDouble())));
    return cookie;
}

} // namespace

QString reasonOfOwnRedirect(const QJsonObject &event)
{
    // Only the browser's own response has no address, so a server cannot pose as it.
    const QJsonValue response = event[u"redirectResponse"];
    return response[u"remotePort"].toInt() > 0 ? QString()
                                               : response[u"headers"][u"Non-Authoritative-Reason"].toString();
}

Tab::Tab(Browser &browser, Rules rules)
    : m_browser(browser), m_rules(std::move(rules)),
      m_headers(headersForBrowser(m_rules.plan.usersHeaders(m_rules.row, m_rules.provenance))),
      m_proxy(m_rules.plan, m_rules.names, m_rules.provenance)
{
    if (!m_proxy.isListening()) {
        QTimer::singleShot(0, this, [this] { Q_EMIT failed(m_proxy.errorString()); });
        return;
    }
    connect(&browser.devTools(), &DevTools::eventArrived, this, &Tab::onEvent);
    m_setupLimit.start();
    callBrowser("Target.createBrowserContext",
                jsonOf({{"proxyServer", QStringLiteral("http://127.0.0.1:%1").arg(m_proxy.serverPort())},
                        {"proxyBypassList", QLatin1String("<-loopback>")}}),
                [this](const QJsonObject &created) {
                    m_context = created[u"browserContextId"].toString();
                    createTarget();
                });
}

Tab::~Tab()
{
    if (!m_context.isEmpty())
        m_browser.devTools().call({}, "Target.disposeBrowserContext",
                                  jsonOf({{"browserContextId", m_context}}));
}

void Tab::call(const char *method, const QJsonObject &parameters, DevTools::Then then)
{
    m_browser.devTools().call(m_session, method, parameters, this, std::move(then));
}

void Tab::open(const QString &fragment)
{
    call("Page.navigate",
         jsonOf({{"url", QString(m_rules.row.origin() + m_rules.row.pathAndQuery + fragment)}}),
         [this](const DevTools::Answer &answer) {
             if (!answer)
                 Q_EMIT failed(answer.problem().message);
         });
}

void Tab::readCookies(const std::function<void(const QList<QNetworkCookie> &)> &then)
{
    callBrowser("Storage.getCookies", jsonOf({{"browserContextId", m_context}}),
                [then](const QJsonObject &all) {
                    QList<QNetworkCookie> cookies;
                    for (const QJsonArray array = all[u"cookies"].toArray(); const auto cookie : array)
                        cookies.append(cookieFromJson(cookie));
                    then(cookies);
                });
}

void Tab::callBrowser(const char *method, const QJsonObject &parameters,
                      const std::function<void(const QJsonObject &)> &then)
{
    m_browser.devTools().call({}, method, parameters, this, [this, then](const DevTools::Answer &answer) {
        if (answer)
            then(*answer);
        else
            Q_EMIT failed(answer.problem().message);
    });
}

void Tab::createTarget()
{
    const auto attach = [this](const QJsonObject &target) {
        m_frame = target[u"targetId"].toString();
        callBrowser("Target.attachToTarget", jsonOf({{"targetId", m_frame}, {"flatten", true}}),
                    [this](const QJsonObject &attached) {
                        m_session = attached[u"sessionId"].toString();
                        enableDomains();
                    });
    };
    callBrowser("Browser.setDownloadBehavior",
                jsonOf({{"behavior", QLatin1String("deny")}, {"browserContextId", m_context}}),
                [this, attach](const QJsonObject & /*nothing*/) {
                    callBrowser(
                        "Target.createTarget",
                        jsonOf({{"url", QLatin1String("about:blank")}, {"browserContextId", m_context}}),
                        attach);
                });
}

void Tab::enableDomains()
{
    // Pausing a request takes time, so the page's resources are paused only if they may need headers.
    const QJsonArray patterns = m_headers.isEmpty()
                                    ? QJsonArray{jsonOf({{"resourceType", QLatin1String("Document")}}),
                                                 jsonOf({{"urlPattern", QLatin1String("*/favicon.ico")}})}
                                    : QJsonArray{jsonOf({{"urlPattern", QLatin1String("*")}})};
    // The tab's own process answers later than the browser. A page that is opened before then loses events.
    const auto onAnswer = [this, unanswered = std::make_shared<int>(4)](const DevTools::Answer &answer) {
        if (!answer) {
            Q_EMIT failed(answer.problem().message);
        } else if (--*unanswered == 0) {
            m_setupLimit.stop();
            Q_EMIT ready();
        }
    };
    // A service worker's requests would get neither the user's headers nor an answer to a challenge.
    call("Network.setBypassServiceWorker", jsonOf({{"bypass", true}}));
    call("Page.enable", {}, onAnswer);
    call("Inspector.enable", {}, onAnswer);
    call("Network.enable", jsonOf({{"maxPostDataSize", 1}}), onAnswer);
    call("Fetch.enable", jsonOf({{"patterns", patterns}, {"handleAuthRequests", true}}), onAnswer);
}

void Tab::onEvent(const QString &session, const QString &method, const QJsonObject &parameters)
{
    if (m_session.isEmpty())
        return;
    if (method == u"Target.detachedFromTarget" && parameters[u"sessionId"].toString() == m_session) {
        Q_EMIT closed();
        return;
    }
    if (session != m_session)
        return;
    if (method == u"Network.requestWillBeSent" && reasonOfOwnRedirect(parameters) == u"HttpsUpgrades") {
        const QString url = parameters[u"request"][u"url"].toString();
        m_upgradedUrl = url.startsWith(u"https:") ? url : QString();
    }
    if (method == u"Fetch.requestPaused")
        return onRequestPaused(parameters);
    if (method == u"Fetch.authRequired")
        return answerChallenge(parameters);
    if (method == u"Page.javascriptDialogOpening" && !m_browser.isVisible())
        return call("Page.handleJavaScriptDialog",
                    jsonOf({{"accept", parameters[u"type"].toString() == u"beforeunload"}}));
    Q_EMIT eventArrived(method, parameters);
}

void Tab::onRequestPaused(const QJsonObject &paused)
{
    const QJsonValue request = paused[u"request"];
    const auto url = parseUrl(request[u"url"].toString());
    const bool isPage =
        paused[u"resourceType"].toString() == u"Document" && paused[u"frameId"].toString() == m_frame;
    QJsonObject answer = jsonOf({{"requestId", paused[u"requestId"]}});
    if (!url)
        return call("Fetch.continueRequest", answer);
    const bool isIcon =
        url->pathAndQuery == u"/favicon.ico" && paused[u"resourceType"].toString() == u"Other";
    // If its try at https fails, the browser goes back to http.
    if (isIcon ||
        (isPage && m_rules.keepsScheme && request[u"url"].toString() == std::exchange(m_upgradedUrl, {}))) {
        answer[u"errorReason"] = QLatin1String("ConnectionRefused");
        return call("Fetch.failRequest", answer);
    }
    // A user who logs in may be sent from a private site to a public one and back.
    if (isPage && (!m_browser.isVisible() || m_page.host.isEmpty()))
        m_proxy.notePage(*url);
    if (isPage)
        m_page = *url;
    // Once the tab has left the row's origin, or in another's frame, a stranger's scripts choose the
    // requests.
    const QString sender = request[u"headers"][u"Origin"].toString();
    const auto isOwn = [this](const Fallible<WebUrl> &other) {
        return other && sharesCredentials(m_rules.row, *other);
    };
    if (!m_headers.isEmpty() && isOwn(url) && isOwn(m_page) &&
        (sender.isEmpty() || sender == u"null" || isOwn(parseUrl(sender))))
        answer[u"headers"] = mergedHeaders(request[u"headers"].toObject(), m_headers);
    setCookies(isPage ? m_rules.plan.cookies().take(url->host, m_sitesWithCookies) : QList<QNetworkCookie>(),
               [this, answer] { call("Fetch.continueRequest", answer); });
}

/// They are set one by one, since the browser refuses them all if it dislikes one.
void Tab::setCookies(QList<QNetworkCookie> cookies, const std::function<void()> &then)
{
    if (cookies.isEmpty())
        return then();
    const QJsonObject cookie = cookieToJson(cookies.takeFirst());
    m_browser.devTools().call(
        {}, "Storage.setCookies", jsonOf({{"cookies", QJsonArray{cookie}}, {"browserContextId", m_context}}),
        this, [this, cookies, then](const DevTools::Answer & /*answer*/) { setCookies(cookies, then); });
}

void Tab::answerChallenge(const QJsonObject &parameters)
{
    const QJsonValue challenge = parameters[u"authChallenge"];
    const bool isOurs =
        challenge[u"source"].toString() == u"Proxy" && challenge[u"realm"].toString() == m_proxy.realm();
    const QJsonObject response =
        isOurs ? jsonOf({{"response", QLatin1String("ProvideCredentials")},
                         {"username", m_proxy.password()},
                         {"password", m_proxy.password()}})
               : jsonOf({{"response", QLatin1String(m_browser.isVisible() ? "Default" : "CancelAuth")}});
    call("Fetch.continueWithAuth",
         jsonOf({{"requestId", parameters[u"requestId"]}, {"authChallengeResponse", response}}));
}

} // namespace batchfetch
