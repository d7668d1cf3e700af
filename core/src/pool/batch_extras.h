#pragma once

#include "http/inspector.h"

#include <vector>

namespace batchfetch {

class BatchFetcher;

/// What the programs ask of a batch beyond its FetchOptions. It is no part of the library's interface.
struct BatchExtras {
    /// For the next batch that `fetcher` starts.
    void giveTo(BatchFetcher &fetcher) &&;

    std::shared_ptr<Inspector> inspector;
    /// By row, or empty. Such a row is not sent, and is reported as cancelled.
    std::vector<bool> skipped;
};

} // namespace batchfetch
