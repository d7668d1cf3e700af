#include <batchfetch/fetch_all.h>

#include "fetch/batch_handle.h"

namespace batchfetch {
namespace {

// QThread has no signal for an interruption, so it has to be polled.
constexpr std::chrono::milliseconds interruptionCheck{10};

} // namespace

BatchResult fetchBatch(std::shared_ptr<PoolThread> pool, BatchSpec spec, const std::stop_token &stop)
{
    BatchHandle batch(std::move(pool), {});
    const auto shouldStop = [&] {
        return stop.stop_requested() || QThread::currentThread()->isInterruptionRequested();
    };
    if (shouldStop())
        batch.cancel();
    if (auto refusal = batch.start(std::move(spec)))
        return {std::move(refusal), {}};

    BatchResult outcome;
    outcome.results.reserve(batch.progress().total);
    while (!batch.isFinished()) {
        if (shouldStop())
            batch.cancel();
        batch.mailbox().waitUntilClosed(interruptionCheck);
        batch.collect();
        while (auto event = batch.next()) {
            if (auto *result = std::get_if<InspectedResult>(&*event))
                outcome.results.append(std::move(*result));
        }
    }
    sortByIndex(outcome.results);
    return outcome;
}

BatchResult fetchAll(const QStringList &urls, const FetchOptions &options, const std::stop_token &stop)
{
    return fetchBatch(nullptr, {urls, options}, stop);
}

BatchResult fetchAll(const FetchPool &pool, const QStringList &urls, const FetchOptions &options,
                     const std::stop_token &stop)
{
    return fetchBatch(PoolThread::of(pool), {urls, options}, stop);
}

} // namespace batchfetch
