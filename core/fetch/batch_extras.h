#pragma once

#include "base/url/host_index.h"
#include "fetch/http/inspector.h"
#include "fetch/http/request_plan.h"

#include <batchfetch/batch_fetcher.h>
#include <batchfetch/fetch_all.h>

#include <vector>

namespace batchfetch {

/// What the programs ask of a batch beyond its FetchOptions. It is no part of the library's interface.
struct BatchExtras {
    /// As BatchFetcher::start(). Null `indexes` are all.
    std::optional<Refusal> start(BatchFetcher &fetcher, const UrlSource &urls, const FetchOptions &options,
                                 const QList<qsizetype> *indexes) &&;
    /// As batchfetch::fetchAll().
    BatchResult fetchAll(const FetchPool &pool, const QStringList &urls, const FetchOptions &options,
                         const std::stop_token &stop) &&;

    std::shared_ptr<Inspector> inspector{};
    /// By row, or empty. Such a row is not sent, and is reported as cancelled.
    std::vector<bool> skipped{};
    /// Of all the URLs, if the caller has it already.
    std::shared_ptr<const HostIndex> hosts{};
    PlanExtras plan{};
    /// By row, and called in the pool's thread. Without it, the user has listed every row.
    std::function<Provenance(qsizetype)> provenanceOf{};
};

} // namespace batchfetch
