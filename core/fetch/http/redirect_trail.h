#pragma once

#include "fetch/http/cookie_jar.h"
#include "fetch/http/failure.h"

#include <memory>
#include <variant>

namespace batchfetch {

/// What one attempt remembers between hops: where it has been, and the cookies that it was given.
class RedirectTrail {
public:
    explicit RedirectTrail(int maxRedirects) : m_maxRedirects(maxRedirects) {}

    /// Where a redirect from `from` leads, or why it cannot be followed.
    std::variant<WebUrl, Ending> follow(const WebUrl &from, const QList<Header> &headers,
                                        const QByteArray &location);
    /// The value of the Cookie header for `url`.
    [[nodiscard]] QByteArray cookiesFor(const WebUrl &url) const;
    /// See FetchResult::fragment.
    [[nodiscard]] const QString &fragment() const { return m_fragment; }

private:
    /// A URL and all the cookies held then. One for another path or host can still change what comes next.
    using Visit = std::pair<QString, QSet<QString>>;

    [[nodiscard]] Visit visitTo(const WebUrl &url) const;
    void storeCookies(const WebUrl &from, const QList<Header> &headers);

    int m_maxRedirects;
    QList<Visit> m_visits;
    /// The latest visit whose Location Qt would not send as it was spelled.
    qsizetype m_lastRespelled = -1;
    QString m_fragment;
    std::unique_ptr<CookieJar> m_jar;
};

} // namespace batchfetch
