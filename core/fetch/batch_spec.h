#pragma once

#include "base/url/host_index.h"
#include "fetch/http/inspector.h"
#include "fetch/http/request_plan.h"

#include <batchfetch/fetch_all.h>

namespace batchfetch {

/// Everything that describes a batch. The public API fills in only the first three fields.
struct BatchSpec {
    UrlSource urls;
    FetchOptions options;
    /// The rows to fetch, in ascending order. All are fetched if it is unset.
    std::optional<QList<qsizetype>> indexes{};
    /// `indexes` leaves out only rows that are never fetched, so an option that no row has used is reported.
    bool coversList = false;
    /// The hosts of all URLs, if the caller has numbered them already.
    std::shared_ptr<const HostIndex> hosts{};
    std::shared_ptr<Inspector> inspector{};
    PlanExtras plan{};
    /// Says where a row's URL came from. It is called on the pool's thread. By default the user listed every
    /// row.
    std::function<Provenance(qsizetype)> provenanceOf{};
};

/// Does the work of the public fetchAll().
BatchResult fetchBatch(const FetchPool &pool, BatchSpec spec, const std::stop_token &stop);

} // namespace batchfetch
