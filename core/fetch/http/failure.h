#pragma once

#include "fetch/http/hop.h"
#include "system/network.h"

#include <batchfetch/fetch_result.h>

#include <QNetworkReply>

namespace batchfetch {

/// How an attempt ends, in the user's words. Qt's own error strings are never shown: they can hold passwords.
struct Ending {
    Outcome outcome = Outcome::Response;
    Cause cause = Cause::None;
    QString message;
};

/// For a request that failed before any status arrived.
Ending describeFailure(QNetworkReply::NetworkError error, const QString &errorText, const Hop &hop);
/// For any status but Lookup::Status::Found.
Ending describeLookup(Lookup::Status status, const Hop &hop);
Ending describeOffline(const QString &host);
Ending describeShortage();
/// Says how far the request had come after `limit`.
Ending describeTimeout(std::chrono::milliseconds limit, const Hop &hop);
Ending describeStall(std::chrono::milliseconds limit, const Hop &hop);
Ending describeSlowDisk(std::chrono::milliseconds limit);
/// For a response whose headers Qt has dropped.
Ending describeUnframedBody();
Ending describeEndlessResponse();
/// These two are for a request that is not sent. `isRedirect` is false for the row's own URL.
Ending describeUnmapped(const QString &missingMapping, bool isRedirect);
Ending describePrivateAddress(const QString &address, bool isRedirect);
/// For Outcome::BatchTimeout and Outcome::Cancelled.
Ending describeStop(Outcome outcome, bool started);

} // namespace batchfetch
