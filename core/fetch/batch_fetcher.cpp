#include <batchfetch/batch_fetcher.h>

#include "fetch/async_batch.h"
#include "fetch/batch_handle.h"

namespace batchfetch {

class BatchFetcher::Private {
public:
    Private(BatchFetcher *owner, std::shared_ptr<PoolThread> pool) : batch(std::move(pool), owner)
    {
        connect(&batch, &AsyncBatch::attemptStarted, owner, &BatchFetcher::attemptStarted);
        connect(&batch, &AsyncBatch::retryScheduled, owner, &BatchFetcher::retryScheduled);
        connect(&batch, &AsyncBatch::progressChanged, owner, &BatchFetcher::progressChanged);
        connect(&batch, &AsyncBatch::noticed, owner, &BatchFetcher::noticed);
        connect(&batch, &AsyncBatch::resultReady, owner, [this, owner](const FetchResult &result) {
            if (keepsResults)
                results.append(result);
            Q_EMIT owner->resultReady(result);
        });
        connect(&batch, &AsyncBatch::finished, owner, [this, owner] {
            sortByIndex(results);
            Q_EMIT owner->finished();
        });
    }

    std::optional<Refusal> start(const BatchSpec &spec)
    {
        auto refusal = batch.start(spec);
        if (!refusal) {
            keepsResults = spec.options.keepResults;
            results.clear();
        }
        return refusal;
    }

    AsyncBatch batch;
    bool keepsResults = false;
    QList<FetchResult> results;
};

BatchFetcher::BatchFetcher(QObject *parent) : QObject(parent), d(std::make_unique<Private>(this, nullptr)) {}

BatchFetcher::BatchFetcher(const FetchPool &pool, QObject *parent)
    : QObject(parent), d(std::make_unique<Private>(this, PoolThread::of(pool)))
{
}

BatchFetcher::~BatchFetcher() = default;

std::optional<Refusal> BatchFetcher::start(const QStringList &urls, const FetchOptions &options)
{
    return d->start({urls, options});
}

std::optional<Refusal> BatchFetcher::start(const QStringList &urls, const FetchOptions &options,
                                           const QList<qsizetype> &indexes)
{
    return d->start({urls, options, indexes});
}

void BatchFetcher::cancel()
{
    d->batch.cancel();
}

void BatchFetcher::setPaused(bool paused)
{
    d->batch.setPaused(paused);
}

bool BatchFetcher::isRunning() const
{
    return d->batch.isRunning();
}

QString BatchFetcher::waitingFor() const
{
    return d->batch.waitingFor();
}

QList<FetchResult> BatchFetcher::results() const
{
    return isRunning() ? QList<FetchResult>() : d->results;
}

} // namespace batchfetch
