#pragma once

#include <batchfetch/fetch_options.h>

#include <optional>

namespace batchfetch {

/// Timers count milliseconds in an int.
inline constexpr std::chrono::seconds maxDuration{1'000'000};

/// Validates the options and the number of URLs, without looking at the URLs themselves.
std::optional<Refusal> checkLimits(qsizetype urlCount, const FetchOptions &options);
/// Whether a secret would be sent to every host of a list that has several.
bool spreadsSecrets(const FetchOptions &options, qsizetype hostCount);

/// Whether the header would be sent as exactly one header line.
bool isWellFormed(const Header &header);

} // namespace batchfetch
