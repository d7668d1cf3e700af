#pragma once

#include "fetch/http/hop.h"
#include "system/machine.h"

#include <batchfetch/fetch_result.h>

#include <QNetworkReply>

namespace batchfetch {

/// How an attempt ended, with a message for the user. Qt's error strings are never shown, because they can
/// contain passwords.
struct Ending {
    Outcome outcome = Outcome::Response;
    Cause cause = Cause::None;
    QString message;
};

/// Describes a request that failed before any status arrived.
Ending describeFailure(QNetworkReply::NetworkError error, const QString &errorText, const Hop &hop);
/// `status` must not be Lookup::Status::Found.
Ending describeLookup(Lookup::Status status, const Hop &hop);
Ending describeOffline(const QString &host);
Ending describeShortage();
/// The message says how far the request had come when `limit` was reached.
Ending describeTimeout(std::chrono::milliseconds limit, const Hop &hop);
Ending describeStall(std::chrono::milliseconds limit, const Hop &hop);
Ending describeSlowDisk(std::chrono::milliseconds limit);
Ending describeCutBody();
Ending describeCorruptBody();
/// Describes a limitation of Qt, and adds the advice to try the URL in a browser.
Ending describeQtLimit(const QString &sentence, Outcome outcome = Outcome::Protocol);
/// Describes a response whose end is unknown because Qt has dropped its headers.
Ending describeUnframedBody();
Ending describeEndlessResponse();
/// These two describe a request that is not sent. `isRedirect` is false for the row's own URL.
Ending describeUnmapped(const QString &missingMapping, bool isRedirect);
Ending describePrivateAddress(const QString &address, bool isRedirect);
/// `outcome` must be Outcome::BatchTimeout or Outcome::Cancelled.
Ending describeStop(Outcome outcome, bool started);

} // namespace batchfetch
