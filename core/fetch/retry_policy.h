#pragma once

#include <batchfetch/fetch_result.h>

#include <QDateTime>

namespace batchfetch {

/// A row whose server asks for a longer wait ends at once.
inline constexpr std::chrono::milliseconds maxRetryAfter = std::chrono::seconds(60);

/// Whether FetchOptions::retries applies to this result.
bool isWorthRetrying(const FetchResult &result);
/// Whether a patient batch gives this result one more attempt.
bool isTransientFailure(const FetchResult &result);

/// The wait that the response's Retry-After asks for, in seconds or as a date. The longest of several counts.
std::optional<std::chrono::milliseconds> retryAfter(const FetchResult &result, const QDateTime &now);

/// The wait is 0.5 s after the first attempt and doubles each time. `jitter`, from 0 to 1, adds up to 25%.
std::chrono::milliseconds backoff(int attempts, double jitter);

} // namespace batchfetch
