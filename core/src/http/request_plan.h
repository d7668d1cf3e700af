#pragma once

#include <batchfetch/fetch_options.h>

#include "http/proxy_rules.h"
#include "url/web_url.h"

#include <QNetworkRequest>

namespace batchfetch {

/// What a batch sends: worked out once from its options, and then applied to every hop.
class RequestPlan {
public:
    explicit RequestPlan(FetchOptions options);

    /// The request for `hop`, on the way from the row's own URL.
    [[nodiscard]] QNetworkRequest request(const WebUrl &row, const WebUrl &hop, const QNetworkProxy &proxy,
                                          const QByteArray &cookies) const;

    [[nodiscard]] const FetchOptions &options() const { return m_options; }
    [[nodiscard]] const ProxyRules &proxies() const { return m_proxies; }
    /// Equal for plans that trust the same certificates, and so may share a connection.
    [[nodiscard]] const QByteArray &trust() const { return m_trust; }

private:
    void addPrivateHeaders(QNetworkRequest &request, const WebUrl &row) const;
    void configureTls();

    FetchOptions m_options;
    ProxyRules m_proxies;
    QNetworkRequest m_common;
    QByteArray m_trust;
};

/// The URL that a request from RequestPlan puts on the wire.
QString sentUrl(const QNetworkRequest &request);

/// Whether `hop` may get what is meant for `row`: the same origin, or its upgrade to https.
bool sharesCredentials(const WebUrl &row, const WebUrl &hop);

} // namespace batchfetch
