#pragma once

#include "checks/browser/browser.h"
#include "checks/browser/page_proxy.h"

namespace batchfetch {

/// One tab in a browser context of its own, which shares no cookie, storage or connection with any other. It
/// sends the user's headers, login and cookies where a plain request would. Destruction discards the context.
class Tab : public QObject {
    Q_OBJECT

public:
    struct Rules {
        RequestPlan &plan;
        DnsCache &names;
        /// The URL that the tab is for.
        WebUrl row;
        Provenance provenance{};
        /// Refuse the https request that the browser tries by itself before an http one.
        bool keepsScheme = false;
    };

    /// `browser` must be ready, and must outlive the tab.
    Tab(Browser &browser, Rules rules);
    ~Tab() override;
    Q_DISABLE_COPY_MOVE(Tab)

    /// These three require ready().
    void call(const char *method, const QJsonObject &parameters = {}, DevTools::Then then = {});
    /// Opens the row's URL, with `fragment` if that is not empty.
    void open(const QString &fragment = {});
    void readCookies(const std::function<void(const QList<QNetworkCookie> &)> &then);

    /// The id of the main frame.
    [[nodiscard]] const QString &frame() const { return m_frame; }
    /// The last URL that was requested for the page.
    [[nodiscard]] const WebUrl &page() const { return m_page; }
    [[nodiscard]] const PageProxy &proxy() const { return m_proxy; }

Q_SIGNALS:
    // A slot of any of these may delete the tab.
    void ready();
    void eventArrived(const QString &method, const QJsonObject &parameters);
    /// The user has closed the tab.
    void closed();
    void failed(const QString &why);

private:
    /// Calls the browser itself. If that fails, so does the tab.
    void callBrowser(const char *method, const QJsonObject &parameters,
                     const std::function<void(const QJsonObject &)> &then);
    void createTarget();
    void enableDomains();
    void onEvent(const QString &session, const QString &method, const QJsonObject &parameters);
    void onRequestPaused(const QJsonObject &paused);
    void setCookies(QList<QNetworkCookie> cookies, const std::function<void()> &then);
    void answerChallenge(const QJsonObject &parameters);

    Browser &m_browser;
    const Rules m_rules;
    const QList<Header> m_headers;
    PageProxy m_proxy;
    SingleShotTimer m_setupLimit{[this] { m_browser.giveUp(); }, std::chrono::seconds(30)};
    QString m_context;
    QString m_frame;
    QString m_session;
    QStringList m_sitesWithCookies;
    WebUrl m_page;
    /// The last URL that the browser has turned from http to https by itself.
    QString m_upgradedUrl;
};

/// Given a Network.requestWillBeSent, says why the browser has redirected by itself, such as "HSTS". It
/// returns an empty string for a server's redirect.
QString reasonOfOwnRedirect(const QJsonObject &event);

} // namespace batchfetch
