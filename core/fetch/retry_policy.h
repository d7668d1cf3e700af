#pragma once

#include <batchfetch/fetch_result.h>

#include <QDateTime>

namespace batchfetch {

/// A row whose server asks for a longer wait ends at once.
inline constexpr std::chrono::milliseconds longestRetryAfter = std::chrono::seconds(60);

/// For FetchOptions::retries.
bool isWorthRetrying(const FetchResult &result);
/// For the one more attempt of a patient batch.
bool isPassingFault(const FetchResult &result);

/// The wait that the response's Retry-After asks for, as seconds or as a date. Of several, the longest.
std::optional<std::chrono::milliseconds> retryAfter(const FetchResult &result, const QDateTime &now);

/// 0.5 s after the first attempt, then twice as long each time. `jitter`, from 0 to 1, adds up to a quarter.
std::chrono::milliseconds backoff(int attempts, double jitter);

} // namespace batchfetch
