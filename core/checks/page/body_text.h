#pragma once

#include <batchfetch/fetch_result.h>

namespace batchfetch {

/// FetchResult::body, decoded as the checks decode it.
QString textOfBody(const FetchResult &response);

} // namespace batchfetch
