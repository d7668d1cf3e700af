#pragma once

#include <batchfetch/batch_fetcher.h>

#include "http/inspector.h"
#include "url/host_index.h"

#include <vector>

namespace batchfetch {

/// What the programs ask of a batch beyond its FetchOptions. It is no part of the library's interface.
struct BatchExtras {
    /// As BatchFetcher::start(). Null `indexes` are all.
    std::optional<Refusal> start(BatchFetcher &fetcher, const UrlSource &urls, const FetchOptions &options,
                                 const QList<qsizetype> *indexes) &&;

    std::shared_ptr<Inspector> inspector{};
    /// By row, or empty. Such a row is not sent, and is reported as cancelled.
    std::vector<bool> skipped{};
    /// Of all the URLs, if the caller has it already.
    std::shared_ptr<const HostIndex> hosts{};
};

} // namespace batchfetch
