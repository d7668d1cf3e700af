#pragma once

#include <batchfetch/fetch_options.h>

#include "support/fallible.h"
#include "url/web_url.h"

#include <QNetworkCookieJar>
#include <QSet>

#include <memory>

namespace batchfetch {

/// What one attempt remembers between hops: where it has been, and the cookies that it was given.
class RedirectTrail {
public:
    explicit RedirectTrail(int maxRedirects) : m_maxRedirects(maxRedirects) {}

    /// Where a redirect from `from` leads, or why it cannot be followed.
    Fallible<WebUrl> follow(const WebUrl &from, const QList<Header> &headers, const QByteArray &location);
    /// The value of the Cookie header for `url`.
    [[nodiscard]] QByteArray cookiesFor(const WebUrl &url) const;

private:
    class Jar : public QNetworkCookieJar {
    public:
        using QNetworkCookieJar::allCookies;
    };
    /// A URL and all the cookies held then. One for another path or host can still change what comes next.
    using Visit = std::pair<QString, QSet<QString>>;

    [[nodiscard]] Visit visitTo(const WebUrl &url) const;
    void storeCookies(const WebUrl &from, const QList<Header> &headers);

    int m_maxRedirects;
    QList<Visit> m_visits;
    std::unique_ptr<Jar> m_jar;
};

} // namespace batchfetch
