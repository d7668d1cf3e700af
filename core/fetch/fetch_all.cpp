#include <batchfetch/fetch_all.h>

#include "fetch/batch_handle.h"

namespace batchfetch {
namespace {

// QThread has no signal for an interruption, so it has to be asked.
constexpr std::chrono::milliseconds interruptionCheck{10};

BatchResult run(std::shared_ptr<PoolThread> pool, const QStringList &urls, const FetchOptions &options,
                const std::stop_token &stop, BatchExtras extras = {})
{
    BatchHandle batch(std::move(pool), {});
    const auto shouldStop = [&] {
        return stop.stop_requested() || QThread::currentThread()->isInterruptionRequested();
    };
    if (shouldStop())
        batch.cancel();
    if (auto refusal = batch.start(urls, options, nullptr, std::move(extras)))
        return {std::move(refusal), {}};

    BatchResult outcome;
    outcome.results.reserve(urls.size());
    while (!batch.isFinished()) {
        if (shouldStop())
            batch.cancel();
        batch.mailbox().waitUntilClosed(interruptionCheck);
        batch.collect();
        while (auto event = batch.next()) {
            if (auto *result = std::get_if<FetchResult>(&*event))
                outcome.results.append(std::move(*result));
        }
    }
    sortByIndex(outcome.results);
    return outcome;
}

} // namespace

BatchResult fetchAll(const QStringList &urls, const FetchOptions &options, const std::stop_token &stop)
{
    return run(nullptr, urls, options, stop);
}

BatchResult fetchAll(const FetchPool &pool, const QStringList &urls, const FetchOptions &options,
                     const std::stop_token &stop)
{
    return run(PoolThread::of(pool), urls, options, stop);
}

BatchResult BatchExtras::fetchAll(const FetchPool &pool, const QStringList &urls, const FetchOptions &options,
                                  const std::stop_token &stop) &&
{
    return run(PoolThread::of(pool), urls, options, stop, std::move(*this));
}

} // namespace batchfetch
