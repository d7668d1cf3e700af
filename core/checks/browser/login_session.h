#pragma once

#include "checks/browser/tab.h"

namespace batchfetch {

/// A visible browser in which the user logs in. Destruction closes it.
class LoginSession : public QObject {
public:
    using Done = std::function<void(const Fallible<QList<QNetworkCookie>> &)>;

    /// `done` is called once from the event loop, after finish() or when the user has closed the browser, and
    /// may delete the session. It gets the cookies of two sites: that of `url`, and the one shown last. A
    /// service that the login passes through must not get its session with every link to it.
    LoginSession(const QString &program, const FetchOptions &options, WebUrl url, Done done);

    void finish();

private:
    void openTab();
    void readCookies(const std::function<void()> &then);
    void endWithCookies();
    void end(const Fallible<QList<QNetworkCookie>> &result);

    const WebUrl m_url;
    Done m_done;
    RequestPlan m_plan;
    LookupThreads m_lookups;
    DnsCache m_names;
    Browser m_browser;
    std::unique_ptr<Tab> m_tab;
    /// The cookies go with the browser's window, so they are read all along.
    QTimer m_reading;
    QList<QNetworkCookie> m_cookies;
};

} // namespace batchfetch
