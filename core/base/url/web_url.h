#pragma once

#include <batchfetch/problem.h>

#include <QUrl>

namespace batchfetch {

inline constexpr qsizetype maxUrlLength = qsizetype{64} * 1024;

/// An http or https URL, read as a browser reads it.
struct WebUrl {
    bool secure = false;
    /// Lower-case ASCII. An IPv6 address has no brackets.
    QString host;
    /// -1 for the scheme's default.
    int port = -1;
    QString pathAndQuery;
    /// "name:password", or empty.
    QByteArray credentials;
    /// Sentences that name what was changed in the typed text.
    QString repairs;
    /// It was typed with neither a scheme nor a port.
    bool isHttpsAssumed = false;
    /// A browser sends such a % as it is, and Qt cannot.
    bool hadStrayPercent = false;

    [[nodiscard]] int effectivePort() const;
    /// "example.test:8443"
    [[nodiscard]] QString authority() const;
    /// "https://example.test:8443"
    [[nodiscard]] QString origin() const;
    /// With no credentials or fragment.
    [[nodiscard]] QUrl toQUrl() const;
    [[nodiscard]] QString asSent() const { return toQUrl().toString(QUrl::FullyEncoded); }
};

/// Trims and repairs what a person typed.
Fallible<WebUrl> parseUrl(QStringView typed);
/// parseUrl(typed)->host, or an empty string where that fails. It skips the work on the path.
QString hostOf(QStringView typed);
/// Whether parseUrl() fails only at a host name that browsers take and Qt does not, such as a-.example.com.
bool hasHostBeyondQt(QStringView typed);
/// The host in a name, a name with a port or a URL. Empty if there is none.
QString namedHost(const QString &name);
/// The absolute URL that `reference` means on the page at `base`.
QString resolveReference(const WebUrl &base, QStringView reference);

bool startsWithHttp(QStringView text);

} // namespace batchfetch
