#pragma once

#include "fetch/http/cookie_jar.h"
#include "fetch/http/failure.h"
#include "fetch/http/lane.h"

#include <memory>
#include <variant>

/// The rules that decide what an attempt does after a response. `response` is the row's result, which holds
/// that response's status and headers.
namespace batchfetch {

struct NextHop {
    WebUrl url;
    Lane::Method method;
    /// This is false when a HEAD is confirmed with GET, or http is tried after https.
    bool isRedirect;
};
/// Requests the same URL again: at the next address, with another proxy login, or with more trusted roots.
struct SameHop {};
using NextStep = std::variant<Ending, NextHop, SameHop>;

struct Exchange {
    const FetchOptions &options;
    const WebUrl &url;
    Lane::Method method;
    const FetchResult &response;
};

/// Follows the redirects of one attempt. It remembers the visited URLs and the cookies that they set.
class RedirectTrail {
public:
    explicit RedirectTrail(int maxRedirects) : m_maxRedirects(maxRedirects) {}

    /// Returns the hop that a redirect leads to, or the reason why it cannot be followed.
    NextStep follow(const Exchange &exchange, const QByteArray &location);
    /// Returns the value of the Cookie header. The given cookies of a site are added at its first request.
    QByteArray cookiesFor(const WebUrl &url, const GivenCookies &given);
    /// See FetchResult::fragment.
    [[nodiscard]] const QString &fragment() const { return m_fragment; }

private:
    /// A URL and all cookies held at that time. Even a cookie for another path can change a later redirect.
    using Visit = std::pair<QString, QSet<QString>>;

    [[nodiscard]] Visit visitTo(const WebUrl &url) const;
    CookieJar &jar();

    int m_maxRedirects;
    QList<Visit> m_visits;
    /// The last visit whose Location Qt could not send exactly as it was spelled.
    qsizetype m_lastRespelled = -1;
    QString m_fragment;
    std::unique_ptr<CookieJar> m_jar;
    QStringList m_sitesWithGivenCookies;
};

/// Returns nothing for the final response, whose body is to be read. `location` is the raw header.
std::optional<NextStep> stepAfterHead(const Exchange &exchange, const QByteArray &location,
                                      RedirectTrail &trail);

/// Qt withholds the body of a 401 or 407 and may truncate it, so only the status can be trusted.
bool asksForLogin(const FetchResult &response);
/// Returns an error if a body that Qt has read without an error cannot be trusted.
std::optional<Ending> framingError(const Exchange &exchange);
/// Returns the ending for a final response that is complete.
Ending endingOfResponse(const Exchange &exchange);
bool leavesConnectionClean(const FetchResult &response);

} // namespace batchfetch
