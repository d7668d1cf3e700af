#pragma once

#include <batchfetch/fetch_options.h>

#include <optional>

namespace batchfetch {

/// Timers count milliseconds in an int.
inline constexpr std::chrono::seconds longestTime{1'000'000};

/// The checks that need no look at the URLs.
std::optional<Refusal> checkLimits(qsizetype urlCount, const FetchOptions &options);
/// Whether a secret would go to every host of a mixed list.
bool spreadsSecrets(const FetchOptions &options, qsizetype hostCount);

/// Whether it goes on the wire as exactly one header.
bool isWellFormed(const Header &header);

} // namespace batchfetch
