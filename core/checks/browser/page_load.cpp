#include "checks/browser/page_load.h"

#include "base/cause.h"
#include "base/http.h"
#include "base/url/web_url.h"
#include "checks/browser/tab.h"

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr auto quietTime = 120ms;
constexpr auto longPollAge = 5s;
// A page that makes requests without end is read all the same.
constexpr auto maxBusyTime = 10s;
constexpr auto maxRefreshDelay = 10s;

QString withoutFragment(const QString &url)
{
    return url.section(u'#', 0, 0);
}

/// Returns the URL as a plain request reports it, so that the two can be compared.
QString asFinalUrl(const QString &url)
{
    const auto parsed = startsWithHttp(url) ? parseUrl(url) : Problem();
    return parsed ? parsed->asSent() : withoutFragment(url);
}

QString pathOf(const QString &url)
{
    return withoutFragment(url).section(u'?', 0, 0).section(u'/', 0, -1, QString::SectionSkipEmpty);
}

} // namespace

void PageLoad::take(const QString &method, const QJsonObject &event, Time now)
{
    const bool isOfFrame = event[u"frameId"].toString() == m_frame;
    const bool isOfDocument =
        !m_document.request.isEmpty() && event[u"requestId"].toString() == m_document.request;
    if (method == u"Network.requestWillBeSent" && isOfFrame) {
        event[u"type"].toString() == u"Document" ? onDocumentRequest(event) : onOtherRequest(event, now);
    } else if (method == u"Network.responseReceived" && isOfDocument) {
        noteResponse(event[u"response"]);
    } else if (method == u"Network.responseReceivedExtraInfo" && isOfDocument) {
        // An error without a body may be reported only here. A 407 is the challenge of our own proxy.
        if (const int status = event[u"statusCode"].toInt();
            status >= 400 && status != 407 && !m_document.facts.status)
            m_document.facts.status = status;
    } else if (method == u"Network.loadingFinished" || method == u"Network.loadingFailed") {
        onRequestEnded(event, now);
    } else if (method == u"Page.frameNavigated" && event[u"frame"][u"id"].toString() == m_frame) {
        m_document.isShown = !m_document.request.isEmpty();
        m_shown.reset();
        // The requests of the page before never report their end.
        m_openRequests.clear();
        m_requestsByPath.clear();
    } else if (method == u"Page.domContentEventFired" ||
               (method == u"Page.frameStoppedLoading" && isOfFrame)) {
        if (m_document.isShown && !m_document.parsedAt) {
            m_document.parsedAt = now;
            m_busyUntil = now + quietTime;
        }
    } else if (method == u"Page.frameScheduledNavigation" && isOfFrame) {
        onNavigationScheduled(event, now);
    } else if (method == u"Page.navigatedWithinDocument" && isOfFrame && m_document.isShown) {
        m_busyUntil = now + quietTime;
        onHistoryChanged(event[u"url"].toString());
    }
}

bool PageLoad::isQuiet(Time now) const
{
    if (!m_document.parsedAt || now < m_navigationDue)
        return false;
    const auto isRecent = [&](Time startedAt) { return now - startedAt < longPollAge; };
    return now - *m_document.parsedAt >= maxBusyTime ||
           (now >= m_busyUntil && std::ranges::none_of(m_openRequests, isRecent));
}

void PageLoad::onDocumentRequest(const QJsonObject &event)
{
    const QString url = asFinalUrl(event[u"request"][u"url"].toString());
    FetchResult &facts = m_document.facts;
    if (const QJsonValue redirect = event[u"redirectResponse"]; redirect.isObject()) {
        const QString reason = reasonOfOwnRedirect(event);
        noteResponse(redirect);
        // A try at https that has failed leaves no trace.
        if (reason == u"HttpsUpgrades" && url.startsWith(u"http:") && !facts.redirects.isEmpty())
            facts.redirects.removeLast();
        else
            addHop();
        if (const QString fragment = fragmentOf(QString::fromUtf8(facts.header("location")));
            !fragment.isEmpty())
            facts.fragment = fragment;
    } else if (!startsWithHttp(url) || event[u"requestId"].toString() == m_document.request) {
        return;
    } else if (m_document.isShown || m_shown) {
        m_document = m_document.isShown ? m_shown.emplace(m_document) : *m_shown;
        ++m_document.scriptHops;
        // A bot check or a cookie test that ends where it began has not moved the visitor.
        if (url == firstUrlOf(facts))
            facts.redirects.clear();
        else if (url != facts.finalUrl)
            addHop();
        facts.fragment = event[u"request"][u"urlFragment"].toString();
    }
    facts.finalUrl = url;
    facts.status.reset();
    facts.headers.clear();
    m_document = {std::move(facts), {}, m_document.scriptHops, {}, event[u"requestId"].toString()};
    m_navigationDue = {};
}

void PageLoad::onNavigationScheduled(const QJsonObject &event, Time now)
{
    const Time delay(std::llround(std::min(event[u"delay"].toDouble(), 1e6) * 1000));
    const int status = m_document.facts.status.value_or(0);
    const bool staysHere = asFinalUrl(event[u"url"].toString()) == m_document.facts.finalUrl;
    // The visitor has arrived at a page that only refreshes itself, and at an error that stays to be read.
    const bool hasArrived = delay > 1s && (isBrokenStatus(status) || (staysHere && isSuccessStatus(status)));
    if (delay <= maxRefreshDelay && !hasArrived)
        m_navigationDue = now + delay + 3 * quietTime;
}

void PageLoad::onOtherRequest(const QJsonObject &event, Time now)
{
    static const QStringList background{QStringLiteral("EventSource"), QStringLiteral("Media"),
                                        QStringLiteral("Ping"), QStringLiteral("Prefetch"),
                                        QStringLiteral("Other")};
    constexpr int maxRepeats = 8;
    const QString url = event[u"request"][u"url"].toString();
    // A request without a loader is a worker's script, whose end is reported elsewhere.
    if (!startsWithHttp(url) || background.contains(event[u"type"].toString()) ||
        event[u"loaderId"].toString().isEmpty() || ++m_requestsByPath[pathOf(url)] > maxRepeats)
        return;
    m_openRequests.insert(event[u"requestId"].toString(), now);
}

void PageLoad::onRequestEnded(const QJsonObject &event, Time now)
{
    const QString request = event[u"requestId"].toString();
    if (m_openRequests.remove(request))
        m_busyUntil = now + quietTime;
    if (request != m_document.request || !event.contains(u"errorText"))
        return;
    const QString error = event[u"errorText"].toString().section(u':', -1);
    // A navigation to a download, to an application or to a 204 leaves the tab on the page before.
    if (error == u"ERR_ABORTED" && m_shown)
        m_document = *std::exchange(m_shown, {});
    else if (error != u"ERR_ABORTED" || !m_document.isShown)
        m_document.error = error;
}

/// An application that sends its visitor to another path has redirected. It changes the query for other
/// reasons.
void PageLoad::onHistoryChanged(const QString &url)
{
    FetchResult &facts = m_document.facts;
    if (const QString target = asFinalUrl(url); pathOf(target) != pathOf(facts.finalUrl)) {
        if (pathOf(target) == pathOf(firstUrlOf(facts)))
            facts.redirects.clear();
        else if (facts.redirects.size() < 1000)
            addHop();
        facts.finalUrl = target;
    }
    if (const QString fragment = fragmentOf(url); !fragment.isEmpty())
        facts.fragment = fragment;
}

void PageLoad::noteResponse(const QJsonValue &response)
{
    FetchResult &facts = m_document.facts;
    facts.status = response[u"status"].toInt();
    facts.headers.clear();
    const QJsonObject headers = response[u"headers"].toObject();
    for (auto header = headers.begin(); header != headers.end(); ++header) {
        for (const QString &value : header.value().toString().split(u'\n'))
            facts.headers.append({header.key().toLower().toUtf8(), value.toUtf8()});
    }
    // The browser may have sniffed the type.
    if (const QString type = response[u"mimeType"].toString();
        !type.isEmpty() && mediaTypeOf(facts) != type.toUtf8())
        facts.headers.prepend({"content-type", type.toUtf8()});
    const QJsonValue expiry = response[u"securityDetails"][u"validTo"];
    facts.certificateExpiry =
        expiry.isDouble() ? QDateTime::fromSecsSinceEpoch(static_cast<qint64>(expiry.toDouble())).toUTC()
                          : QDateTime();
}

void PageLoad::addHop()
{
    FetchResult &facts = m_document.facts;
    facts.redirects.append({facts.finalUrl, facts.status.value_or(0)});
}

} // namespace batchfetch
