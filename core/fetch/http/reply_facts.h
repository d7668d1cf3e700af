#pragma once

#include "fetch/http/hop.h"

#include <batchfetch/fetch_result.h>

#include <QElapsedTimer>
#include <QNetworkReply>

namespace batchfetch {

/// Higher codes only restate the HTTP status.
bool isTransportError(QNetworkReply::NetworkError error);

/// Writes what one request shows of itself into its hop and its row: how far it has come and when, who
/// answered, and with which certificate and headers.
class ReplyFacts {
public:
    /// Both must outlive it.
    ReplyFacts(Hop &hop, FetchResult &result) : m_hop(hop), m_result(result) {}

    /// Forgets the request before. The reply is followed until it is disconnected from `receiver`.
    void follow(QNetworkReply &reply, const QObject &receiver);
    void forget();
    void noteResponse(const QNetworkReply &reply, int status);

private:
    void noteConnected();
    void noteCertificate(const QSslCertificate &certificate);

    Hop &m_hop;
    FetchResult &m_result;
    QElapsedTimer m_sinceConnecting;
    QElapsedTimer m_sinceSent;
};

} // namespace batchfetch
