#include "checks/browser/page_visit.h"

#include "base/http.h"
#include "base/text.h"
#include "base/url/password.h"
#include "checks/browser/net_error.h"
#include "checks/page/page_decoder.h"
#include "checks/page/page_reader.h"
#include "fetch/http/body_file.h"

#include <QDir>

/// A static library has to ask for its resources, and Qt requires that to be done outside any namespace.
static void registerBrowserScripts()
{
    Q_INIT_RESOURCE(browser_scripts);
}

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

constexpr int viewportWidth = 1280;
constexpr int viewportHeight = 800;
constexpr int maxScriptHops = 20;

QString scriptNamed(const char *name)
{
    [[maybe_unused]] static const bool isRegistered = (registerBrowserScripts(), true);
    QFile file(QLatin1String(":/batchfetch/browser/") + QLatin1String(name));
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString scriptToReadPage(qint64 maxLength)
{
    static const QString function = scriptNamed("read_page.js");
    return u'(' + function + QStringLiteral(")(%1)").arg(maxLength);
}

WebUrl urlToOpen(const Visit &visit)
{
    WebUrl url = *parseUrl(visit.url);
    url.secure = url.secure && !visit.fellBackToHttp;
    return url;
}

bool isText(const FetchResult &response)
{
    const QByteArray type = mediaTypeOf(response);
    return type.startsWith("text/") || type.endsWith("json") || type.endsWith("xml");
}

QByteArray decodedData(const DevTools::Answer &answer)
{
    return answer ? QByteArray::fromBase64((*answer)[u"data"].toString().toLatin1()) : QByteArray();
}

} // namespace

PageVisit::PageVisit(Browser &browser, const Visit &visit, const Transfer::Shared &shared,
                     QString pictureFolder, const Visitor::Callbacks &callbacks)
    : m_shared(shared), m_options(shared.plan.options()), m_url(urlToOpen(visit)),
      m_fragment(fragmentOf(visit.url)), m_pictureFolder(std::move(pictureFolder)), m_done(callbacks.done),
      m_tab(std::make_unique<Tab>(browser, Tab::Rules{shared.plan, shared.names, m_url, visit.provenance,
                                                      visit.keepsScheme || m_options.maxRedirects == 0})),
      m_pages(*shared.pages, [] {}), m_disk(shared.disk, [] {})
{
    m_result.index = visit.index;
    m_result.url = displayUrl(visit.url);
    connect(&m_tab->proxy(), &PageProxy::requested, this, callbacks.requested, Qt::SingleShotConnection);
    connect(m_tab.get(), &Tab::ready, this, &PageVisit::load);
    connect(m_tab.get(), &Tab::eventArrived, this, &PageVisit::onEvent);
    connect(m_tab.get(), &Tab::closed, this,
            [this] { endWithFault("unsettled", Text::tr("The page closed its tab.")); });
    connect(m_tab.get(), &Tab::failed, this, [this](const QString &why) {
        endWithFault("no-browser", Text::tr("The browser could not open the page: %1.").arg(excerpt(why)));
    });
    m_glanceTimer.callOnTimeout(this, &PageVisit::glance);
}

void PageVisit::load()
{
    static const QString watcher = scriptNamed("watch_timers.js");
    m_load.emplace(m_tab->frame());
    m_clock.start();
    m_deadline.start(m_options.timeout);
    m_glanceTimer.start(60ms);
    m_tab->call("Emulation.setDeviceMetricsOverride", jsonOf({{"width", viewportWidth},
                                                              {"height", viewportHeight},
                                                              {"deviceScaleFactor", 1},
                                                              {"mobile", false}}));
    m_tab->call("Page.addScriptToEvaluateOnNewDocument", jsonOf({{"source", watcher}}),
                [this](const DevTools::Answer & /*answer*/) { m_tab->open(m_fragment); });
}

void PageVisit::onEvent(const QString &method, const QJsonObject &parameters)
{
    if (method == u"Inspector.targetCrashed")
        return endWithFault("unsettled", Text::tr("The page crashed its tab. It may need too much memory."));
    if (!m_load || m_isRead)
        return;
    m_load->take(method, parameters, now());
    if (!document().error.isEmpty())
        onNetError();
    else if (method == u"Network.requestWillBeSent" &&
             parameters[u"requestId"].toString() == document().request)
        applyRedirectLimit(parameters);
}

void PageVisit::onNetError()
{
    const FetchResult &facts = document().facts;
    const auto url = startsWithHttp(facts.finalUrl) ? parseUrl(facts.finalUrl) : Problem();
    if (!url) {
        return endWith({Outcome::Redirect, isAppLink(facts.finalUrl) ? Cause::ToApp : Cause::BadLocation,
                        Text::tr("The server redirects to “%1”, which is no web page.")
                            .arg(excerpt(displayUrl(facts.finalUrl)))});
    }
    if (const auto failure = m_tab->proxy().failureAt(*url); failure && !facts.status)
        return endWith(*failure);
    if (facts.status && isResponseWithoutPage(document().error))
        return endWithResponse({});
    const Ending ending = describeNetError(document().error);
    ending.cause == Cause::None ? endWithFault("browser-error", ending.message) : endWith(ending);
}

/// The browser has announced its next request, but cannot send it before we let it.
void PageVisit::applyRedirectLimit(const QJsonObject &request)
{
    const bool isFromServer = request.contains(u"redirectResponse") && reasonOfOwnRedirect(request).isEmpty();
    const QList<Redirect> &hops = document().facts.redirects;
    const auto serverHops =
        std::ranges::count_if(hops, [](const Redirect &hop) { return isRedirectStatus(hop.status); });
    if (document().scriptHops > maxScriptHops) {
        endWithFault("unsettled", Text::tr("The page keeps reloading itself, or sending its visitor on."));
    } else if (isFromServer && m_options.maxRedirects == 0) {
        endWith({Outcome::Response, Cause::None,
                 Text::tr("The page leads on to %1, which was not followed.")
                     .arg(excerpt(document().facts.finalUrl))});
    } else if (isFromServer && serverHops > m_options.maxRedirects) {
        endWith({Outcome::Redirect, Cause::TooManyRedirects,
                 Text::tr("The browser was redirected more often than the limit of %1.")
                     .arg(m_options.maxRedirects)});
    }
}

void PageVisit::onTimeout()
{
    const QString limit = formatSeconds(m_options.timeout);
    const int status = document().facts.status.value_or(0);
    // Whatever an error page does, its status has said that the link is broken.
    if (isBrokenStatus(status))
        return endWithResponse({});
    if (status == 0 && document().scriptHops == 0) {
        return endWith({Outcome::Timeout, Cause::Timeout,
                        Text::tr("The browser got no answer within %1. Try a longer timeout.").arg(limit)});
    }
    endWithFault("unsettled",
                 m_askedDocument == document().request
                     ? Text::tr("The page was still not responding after %1. Its script may hang.").arg(limit)
                     : Text::tr("The page was still loading after %1. Try a longer timeout.").arg(limit));
}

void PageVisit::glance()
{
    const bool isLate = document().parsedAt && now() > m_options.timeout * 3 / 4;
    if (m_askedDocument == document().request)
        return;
    if (!m_load->isQuiet(now()) && !isLate)
        return m_lastGlance.reset();
    if (!BodyType::of(document().facts).isHtml)
        return read();
    evaluate(scriptToReadPage(0), true,
             [this](const QJsonValue &seen) { onGlance(Glance::of(seen.toObject())); });
}

void PageVisit::onGlance(const Glance &glance)
{
    const Time waited = now() - *document().parsedAt;
    const int status = document().facts.status.value_or(0);
    const bool isSteady = std::exchange(m_lastGlance, glance) == glance || !glance.hasScripts ||
                          waited > std::max(glance.patienceForTimers(status), Time(1s));
    const bool isLate = now() > m_options.timeout * 3 / 4;
    if (glance.seemsToLoad() && m_load->awaitsData())
        return;
    if (!isLate && (!isSteady || waited < glance.patience()))
        return;
    const QString question = QStringLiteral("window[Symbol.for('BatchFetch')](%1, %2, %3)")
                                 .arg((glance.patienceForTimers(status) - waited).count())
                                 .arg((glance.patienceForWork(status) - waited).count())
                                 .arg(isBrokenStatus(status) ? 0 : 1);
    evaluate(question, false, [=, this](const QJsonValue &isWaiting) {
        if (!isLate && (isWaiting.toBool() || !m_load->isQuiet(now())))
            return;
        if (glance.isPlaceholder() && !glance.text.isEmpty() && isSuccessStatus(status)) {
            m_result.fault = "unsettled";
            m_result.message = Text::tr("The page never gets past “%1”.").arg(excerpt(glance.text, 80));
        }
        read();
    });
}

void PageVisit::evaluate(const QString &script, bool isIsolated, const Then &then)
{
    const QString asked = m_askedDocument = document().request;
    const auto onAnswer = [this, asked](const std::function<void(const QJsonObject &)> &use) {
        return [this, asked, use](const DevTools::Answer &answer) {
            if (m_askedDocument == asked)
                m_askedDocument.clear();
            if (answer && asked == document().request)
                use(*answer);
        };
    };
    if (isIsolated && m_world.first != asked) {
        return m_tab->call("Page.createIsolatedWorld", jsonOf({{"frameId", m_tab->frame()}}),
                           onAnswer([=, this](const QJsonObject &world) {
                               m_world = {asked, world[u"executionContextId"].toInt()};
                               evaluate(script, true, then);
                           }));
    }
    QJsonObject call = jsonOf({{"expression", script}, {"returnByValue", true}});
    if (isIsolated)
        call[u"contextId"] = m_world.second;
    m_tab->call("Runtime.evaluate", call, onAnswer([=, this](const QJsonObject &answer) {
                    if (isIsolated && answer.contains(u"exceptionDetails"))
                        endWithFault("unsettled", Text::tr("The browser could not read the page."));
                    else
                        then(answer[u"result"][u"value"]);
                }));
}

void PageVisit::read()
{
    const qint64 limit =
        std::min(m_options.maxBytes > 0 ? m_options.maxBytes : PageReader::maxBytes, PageReader::maxBytes);
    if (BodyType::of(document().facts).isHtml) {
        return evaluate(scriptToReadPage(limit), true, [this](const QJsonValue &page) {
            m_result.headers = {{"content-type", "text/html; charset=utf-8"}};
            takePictures(page[u"html"].toString().toUtf8(), page[u"isTruncated"].toBool());
        });
    }
    m_askedDocument = document().request;
    if (!isText(document().facts))
        return takePictures({}, false);
    m_tab->call(
        "Network.getResponseBody", jsonOf({{"requestId", document().request}}),
        [this](const DevTools::Answer &answer) {
            if (!answer)
                return takePictures({}, false);
            const QByteArray body = (*answer)[u"body"].toString().toUtf8();
            const bool isEncoded = (*answer)[u"base64Encoded"].toBool();
            if (!isEncoded)
                m_result.headers = {{"content-type", mediaTypeOf(document().facts) + "; charset=utf-8"}};
            takePictures(isEncoded ? QByteArray::fromBase64(body) : body, false);
        });
}

void PageVisit::takePictures(const std::optional<QByteArray> &body, bool isTruncated)
{
    m_isRead = true;
    m_glanceTimer.stop();
    if (m_pictureFolder.isEmpty())
        return endWithResponse(body, isTruncated);
    // The page has been read, so a picture that takes too long is only left out.
    const auto goOn = [=, this] { endWithResponse(body, isTruncated); };
    m_deadline.disconnect();
    m_deadline.callOnTimeout(this, goOn);
    m_tab->call(
        "Page.captureScreenshot", jsonOf({{"optimizeForSpeed", true}}),
        [=, this](const DevTools::Answer &large) {
            savePicture(decodedData(large));
            m_tab->call("Page.getLayoutMetrics", {}, [=, this](const DevTools::Answer &metrics) {
                const QJsonObject clip =
                    jsonOf({{"x", 0},
                            {"y", metrics ? (*metrics)[u"cssVisualViewport"][u"pageY"].toDouble() : 0},
                            {"width", viewportWidth},
                            {"height", viewportHeight},
                            {"scale", 0.25}});
                m_tab->call("Page.captureScreenshot",
                            jsonOf({{"format", QLatin1String("jpeg")}, {"quality", 60}, {"clip", clip}}),
                            [=, this](const DevTools::Answer &small) {
                                m_result.thumbnail = decodedData(small);
                                goOn();
                            });
            });
        });
}

void PageVisit::savePicture(const QByteArray &png)
{
    if (png.isEmpty())
        return;
    const QString name = bodyFileName(m_result.index, m_url.pathAndQuery) + QLatin1String(".png");
    const auto file = std::make_shared<BodyFile>(QDir(m_pictureFolder).absoluteFilePath(name));
    m_disk.post(
        [file, png] {
            file->open();
            file->write(png);
            file->commit();
        },
        [this, file] {
            const auto path = file->result();
            m_result.screenshot = path ? *path : QString();
            m_result.saveFailed = !path;
            if (!path)
                appendSentence(
                    m_result.message,
                    Text::tr("The screenshot could not be saved: %1.").arg(path.problem().message));
        });
}

void PageVisit::endWithFault(CauseId fault, const QString &message)
{
    m_result.fault = fault;
    endWith({Outcome::Protocol, Cause::Unreadable, message});
}

void PageVisit::endWith(const Ending &ending)
{
    leaveBrowser();
    if (ending.outcome == Outcome::Response) {
        // This is a redirect that may not be followed.
        const Redirect last = m_result.redirects.takeLast();
        m_result.headers = {{"location", std::exchange(m_result.finalUrl, last.url).toUtf8()}};
        m_result.status = last.status;
    }
    m_result.outcome = ending.outcome;
    m_result.cause = ending.cause;
    m_result.message = ending.message;
    m_done(m_result);
}

void PageVisit::endWithResponse(const std::optional<QByteArray> &body, bool isTruncated)
{
    leaveBrowser();
    m_result.outcome = Outcome::Response;
    m_result.cause = causeOf(m_result);
    const auto finish = [this] { m_disk.post([] {}, [this] { m_done(m_result); }); };
    const auto url = parseUrl(m_result.finalUrl);
    if (!m_shared.inspector || !url)
        return finish();
    m_result.reader = m_shared.inspector->open({m_result, *url, body.has_value(), true}).reader;
    m_pages.post(
        [reader = m_result.reader, body, isTruncated] {
            reader->read(body.value_or(QByteArray()));
            reader->finish(isTruncated);
        },
        finish);
}

void PageVisit::leaveBrowser()
{
    m_deadline.stop();
    m_glanceTimer.stop();
    if (m_load) {
        const FetchResult &facts = document().facts;
        m_result.status = facts.status;
        m_result.finalUrl = facts.finalUrl;
        m_result.redirects = facts.redirects;
        m_result.fragment = facts.fragment == m_fragment ? QString() : facts.fragment;
        m_result.certificateExpiry = facts.certificateExpiry;
        // The browser has decoded the body.
        m_result.headers += facts.headers;
        m_result.headers.removeIf([](const Header &header) { return header.name.endsWith("-encoding"); });
        const auto url = parseUrl(facts.finalUrl);
        m_result.viaHttpProxy = url && m_tab->proxy().hasForwarded(*url);
    }
    m_tab.reset();
}

} // namespace batchfetch
