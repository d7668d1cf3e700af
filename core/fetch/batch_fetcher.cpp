#include <batchfetch/batch_fetcher.h>

#include "fetch/batch_handle.h"

#include <QDeadlineTimer>
#include <QTimer>

namespace batchfetch {
namespace {

using namespace std::chrono_literals;

// While rows keep coming they are delivered in groups, since waking the caller for each one costs more than
// the row does. No group holds the caller's event loop for long.
constexpr auto deliveryGap = 10ms;
constexpr auto longestDelivery = 15ms;

} // namespace

class BatchFetcher::Private {
public:
    Private(BatchFetcher *owner, std::shared_ptr<PoolThread> sharedPool)
        : q(owner), pool(std::move(sharedPool)), nextDelivery(new QTimer(owner))
    {
        nextDelivery->setSingleShot(true);
        nextDelivery->callOnTimeout(owner, [this] { deliver(); });
    }

    std::optional<Refusal> start(const UrlSource &urls, const FetchOptions &options,
                                 const QList<qsizetype> *indexes, BatchExtras extras = {});
    void deliver();
    void announce(const BatchEvent &event);
    void finish();

    BatchFetcher *q;
    std::shared_ptr<PoolThread> pool;
    QTimer *nextDelivery;
    std::shared_ptr<BatchHandle> batch; // shared only so that a weak_ptr can tell when a slot has ended it
    int openRowSignals = 0;             // emitted and not yet returned, which takes a slot with an event loop
    bool keepResults = false;
    QList<FetchResult> results;
};

std::optional<Refusal> BatchFetcher::Private::start(const UrlSource &urls, const FetchOptions &options,
                                                    const QList<qsizetype> *indexes, BatchExtras extras)
{
    Q_ASSERT(q->thread() == QThread::currentThread());
    if (batch)
        return Refusal{Refusal::Reason::AlreadyRunning, tr("This fetcher is still running a batch.")};
    auto started = std::make_shared<BatchHandle>(pool, [this] {
        QMetaObject::invokeMethod(
            q, [this] { deliver(); }, Qt::QueuedConnection);
    });
    if (auto refusal = started->start(urls, options, indexes, std::move(extras)))
        return refusal;
    batch = std::move(started);
    keepResults = options.keepResults;
    results.clear();
    nextDelivery->start(0);
    return std::nullopt;
}

void BatchFetcher::Private::deliver()
{
    if (!batch || batch->isPaused())
        return;
    // Any slot may delete the fetcher, or run an event loop in which the batch finishes.
    const std::weak_ptr<BatchHandle> delivering = batch;
    const QDeadlineTimer timeUp(longestDelivery);
    bool delivered = false;
    batch->collect();
    while (const auto event = batch->next()) {
        delivered = true;
        ++openRowSignals;
        announce(*event);
        if (delivering.expired())
            return;
        --openRowSignals;
        if (timeUp.hasExpired() || batch->isPaused())
            break;
    }
    Q_EMIT q->progressChanged(batch->progress());
    if (delivering.expired())
        return;

    if (batch->isFinished()) {
        // Else that signal's later slots are still to come, and the delivery that emitted it will finish.
        if (openRowSignals == 0)
            finish();
    } else if (timeUp.hasExpired()) {
        nextDelivery->start(0);
    } else if (delivered || !batch->mailbox().arm()) {
        nextDelivery->start(deliveryGap);
    }
}

void BatchFetcher::Private::announce(const BatchEvent &event)
{
    if (const auto *started = std::get_if<AttemptStarted>(&event)) {
        Q_EMIT q->attemptStarted(started->index, started->at);
    } else if (const auto *retry = std::get_if<RetryScheduled>(&event)) {
        Q_EMIT q->retryScheduled(retry->index);
    } else if (const auto *notice = std::get_if<Notice>(&event)) {
        Q_EMIT q->noticed(notice->sentence);
    } else {
        const auto &result = std::get<FetchResult>(event);
        if (keepResults)
            results.append(result);
        Q_EMIT q->resultReady(result);
    }
}

void BatchFetcher::Private::finish()
{
    nextDelivery->stop();
    batch.reset();
    sortByIndex(results);
    Q_EMIT q->finished();
}

std::optional<Refusal> BatchExtras::start(BatchFetcher &fetcher, const UrlSource &urls,
                                          const FetchOptions &options, const QList<qsizetype> *indexes) &&
{
    return fetcher.d->start(urls, options, indexes, std::move(*this));
}

BatchFetcher::BatchFetcher(QObject *parent) : QObject(parent), d(std::make_unique<Private>(this, nullptr)) {}

BatchFetcher::BatchFetcher(const FetchPool &pool, QObject *parent)
    : QObject(parent), d(std::make_unique<Private>(this, PoolThread::of(pool)))
{
}

BatchFetcher::~BatchFetcher() = default;

std::optional<Refusal> BatchFetcher::start(const QStringList &urls, const FetchOptions &options)
{
    return d->start(urls, options, nullptr);
}

std::optional<Refusal> BatchFetcher::start(const QStringList &urls, const FetchOptions &options,
                                           const QList<qsizetype> &indexes)
{
    return d->start(urls, options, &indexes);
}

void BatchFetcher::cancel()
{
    if (d->batch)
        d->batch->cancel();
}

void BatchFetcher::setPaused(bool paused)
{
    if (!d->batch || d->batch->isPaused() == paused)
        return;
    d->batch->setPaused(paused);
    if (!paused)
        d->nextDelivery->start(0);
}

bool BatchFetcher::isRunning() const
{
    return d->batch != nullptr;
}

QString BatchFetcher::waitingFor() const
{
    return d->batch ? d->batch->waitingFor() : QString();
}

QList<FetchResult> BatchFetcher::results() const
{
    return isRunning() ? QList<FetchResult>() : d->results;
}

} // namespace batchfetch
