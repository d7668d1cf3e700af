#pragma once

#include "base/url/web_url.h"

#include <QNetworkCookieJar>
#include <QSet>

namespace batchfetch {

/// Handles cookies according to RFC 6265. Qt's jar stores them and validates their domains, but its rules for
/// paths and Max-Age differ from the RFC.
class CookieJar : private QNetworkCookieJar {
public:
    void store(const WebUrl &from, const QByteArray &setCookie);
    /// The value of the Cookie header for `url`.
    [[nodiscard]] QByteArray headerFor(const WebUrl &url) const;
    /// Returns a value that is equal for two jars with the same cookies.
    [[nodiscard]] QSet<QString> contents() const;
};

} // namespace batchfetch
