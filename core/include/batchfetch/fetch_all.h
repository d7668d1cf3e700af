#pragma once

#include <batchfetch/fetch_options.h>
#include <batchfetch/fetch_pool.h>
#include <batchfetch/fetch_result.h>

#include <optional>
#include <stop_token>

namespace batchfetch {

struct BatchResult {
    std::optional<Refusal> refusal;
    /// There is one result for each URL, in input order, or none after a refusal.
    QList<FetchResult> results;
};

/// Fetches a batch and blocks until every row has ended.
///
/// Threads: any threads may call it at once. It needs a QCoreApplication, but runs no event loop in the
/// calling thread. No thread or socket of its own is left when it returns.
/// Stopping: QThread::requestInterruption() or `stop` ends it early. Every row is still returned, and the
/// interruption stays set.
[[nodiscard]] BatchResult fetchAll(const QStringList &urls, const FetchOptions &options = {},
                                   const std::stop_token &stop = {});

/// Fetches a batch on a shared pool, which keeps its threads and idle connections afterwards.
[[nodiscard]] BatchResult fetchAll(const FetchPool &pool, const QStringList &urls,
                                   const FetchOptions &options = {}, const std::stop_token &stop = {});

} // namespace batchfetch
