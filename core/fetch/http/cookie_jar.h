#pragma once

#include "base/url/web_url.h"

#include <QNetworkCookieJar>
#include <QSet>

namespace batchfetch {

/// Cookies by RFC 6265. Qt's jar keeps them and judges their domains, but has other rules for paths and
/// Max-Age.
class CookieJar : private QNetworkCookieJar {
public:
    void store(const WebUrl &from, const QByteArray &setCookie);
    /// The value of the Cookie header for `url`.
    [[nodiscard]] QByteArray headerFor(const WebUrl &url) const;
    /// Equal for jars that hold the same.
    [[nodiscard]] QSet<QString> contents() const;
};

} // namespace batchfetch
