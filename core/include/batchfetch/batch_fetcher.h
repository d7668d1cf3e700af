#pragma once

#include <batchfetch/fetch_options.h>
#include <batchfetch/fetch_pool.h>
#include <batchfetch/fetch_result.h>

#include <QObject>

#include <memory>
#include <optional>

namespace batchfetch {

struct Progress {
    /// Why rows are waiting although the batch is below its concurrency.
    enum class Wait { None, PerHostLimit, HostDelay, RetryAfter, RetryBackoff, PoolFull };

    qsizetype total = 0;
    qsizetype done = 0;
    int active = 0;
    Wait wait = Wait::None;
};

/// Fetches one batch at a time, and reports through signals.
///
///     auto *fetcher = new BatchFetcher(this);
///     connect(fetcher, &BatchFetcher::finished, this, [=] { show(fetcher->results()); });
///     if (const auto refusal = fetcher->start(urls))
///         complain(refusal->message);
///
/// Threads: call it from its own thread only, which needs an event loop. Signals arrive there. Requests and
/// deadlines run on the pool's thread, so a busy caller causes no false timeouts.
/// Slots: cancel(), setPaused() and `delete` are safe in any slot, and start() is safe in a slot of
/// finished().
class BatchFetcher : public QObject {
    Q_OBJECT

public:
    /// Each batch gets a private pool, whose threads and sockets are gone before finished().
    explicit BatchFetcher(QObject *parent = nullptr);
    explicit BatchFetcher(const FetchPool &pool, QObject *parent = nullptr);
    /// Aborts a running batch, emits nothing, and returns when none of its requests is in flight.
    ~BatchFetcher() override;

    /// Returns a refusal or schedules the work. Never emits.
    [[nodiscard]] std::optional<Refusal> start(const QStringList &urls, const FetchOptions &options = {});
    /// Fetches only the rows at `indexes`, which must be in ascending order. Each result keeps its index.
    [[nodiscard]] std::optional<Refusal> start(const QStringList &urls, const FetchOptions &options,
                                               const QList<qsizetype> &indexes);
    /// Unfinished rows follow as Outcome::Cancelled, then finished(). Does nothing when idle.
    void cancel();
    /// Lets a caller that cannot keep up pause the batch. While a batch is paused no attempt starts and no
    /// row is reported, not even after cancel(). Attempts in flight go on, and so does the batch's deadline.
    /// Does nothing when idle.
    void setPaused(bool paused);

    [[nodiscard]] bool isRunning() const;
    /// What the batch is waiting for where Progress::wait cannot say, such as "Network is down: waiting".
    [[nodiscard]] QString waitingFor() const;
    /// The last batch's rows in input order. Empty until finished(), and without FetchOptions::keepResults.
    [[nodiscard]] QList<FetchResult> results() const;

Q_SIGNALS:
    /// `at` counts from the batch's start.
    void attemptStarted(qsizetype index, std::chrono::milliseconds at);
    void retryScheduled(qsizetype index);
    /// Emitted exactly once for each row, in the order in which the rows finish.
    void resultReady(const batchfetch::FetchResult &result);
    void progressChanged(const batchfetch::Progress &progress);
    /// A message for the user about the batch as a whole: it runs with less concurrency than was asked for,
    /// the network is down or is back, or no row used a host mapping.
    void noticed(const QString &sentence);
    /// Emitted exactly once for each batch that was started, after every slot of every row's signals has
    /// returned. So such a slot may run an event loop, but must not wait in it for the batch to finish.
    void finished();

private:
    class Private;
    std::unique_ptr<Private> d;
};

} // namespace batchfetch

Q_DECLARE_METATYPE(batchfetch::Progress)
