#pragma once

#include <batchfetch/fetch_result.h>

#include "url/web_url.h"

#include <QNetworkReply>
#include <QSslError>

namespace batchfetch {

/// How an attempt ends, in the user's words. Qt's own error strings are never shown: they can hold passwords.
struct Ending {
    Outcome outcome = Outcome::Response;
    QString message;
};

/// What is known about the request under way.
struct Hop {
    WebUrl url;
    QNetworkProxy proxy{QNetworkProxy::NoProxy};
    QList<QSslError> tlsErrors;
    bool sent = false;
    bool answered = false;
};

/// For a request that failed before any status arrived.
Ending describeFailure(QNetworkReply::NetworkError error, const QString &errorText, const Hop &hop);
/// Says how far the request had come after `limit`.
Ending describeTimeout(std::chrono::milliseconds limit, const Hop &hop);
Ending describeStall(std::chrono::milliseconds limit, const Hop &hop);
Ending describeSlowDisk(std::chrono::milliseconds limit);
/// For Outcome::BatchTimeout and Outcome::Cancelled.
Ending describeStop(Outcome outcome, bool started);

} // namespace batchfetch
