#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// The one place that gives a row its cause. What the server said comes first, and then the fault that the
/// transfer has noted in `cause`. A result that was made by hand gets the usual one for its outcome.
Cause causeOf(const FetchResult &result);

/// The server refuses this request or this client. That says nothing about whether the page exists.
bool isUnsureStatus(int status);
/// An HTTP proxy may have given this status without reaching the server.
bool mayComeFromProxy(const FetchResult &result);
/// A bot check that names itself in a header.
bool isChallenge(const FetchResult &result);
/// 429, or 503 with Retry-After.
bool asksToSlowDown(const FetchResult &result);

} // namespace batchfetch
