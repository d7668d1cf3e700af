#pragma once

#include "fetch/batch_handle.h"
#include "fetch/mailbox.h"

#include <batchfetch/batch_fetcher.h>

#include <QTimer>

namespace batchfetch {

/// Runs one batch at a time, and delivers its events through the event loop. BatchFetcher is the public face
/// of this class, and its header states the guarantees of both. Only this one takes a whole BatchSpec.
class AsyncBatch : public QObject {
    Q_OBJECT

public:
    /// Each batch gets a private pool if `pool` is null.
    explicit AsyncBatch(std::shared_ptr<PoolThread> pool, QObject *parent = nullptr);

    [[nodiscard]] std::optional<Refusal> start(BatchSpec spec);
    /// See BatchSpec::isOpen for these three. They do nothing once the batch has finished.
    void add(const QList<AddedRequest> &requests);
    void addVisit(const Visit &visit);
    void closeInput();
    void cancel();
    void setPaused(bool paused);
    [[nodiscard]] bool isRunning() const { return m_batch != nullptr; }
    [[nodiscard]] QString waitingFor() const { return m_batch ? m_batch->waitingFor() : QString(); }

Q_SIGNALS:
    void attemptStarted(qsizetype index, std::chrono::milliseconds at);
    void retryScheduled(qsizetype index);
    void resultReady(const batchfetch::InspectedResult &result);
    /// The result of a FollowUp, with the index of the row that asked for it. A stopped batch may give none.
    void followUpReady(const batchfetch::InspectedResult &result);
    void visitReady(const batchfetch::VisitResult &result);
    void progressChanged(const batchfetch::Progress &progress);
    void noticed(const QString &sentence);
    void finished();

private:
    void deliver();
    void emitSignalFor(const BatchEvent &event);

    std::shared_ptr<PoolThread> m_pool;
    QTimer m_nextDelivery{this};
    /// It is shared only so that a weak_ptr can tell when a slot has ended the batch.
    std::shared_ptr<BatchHandle> m_batch;
    /// How many signals have been emitted and have not yet returned. A slot with an event loop makes them
    /// nest.
    int m_openSignals = 0;
};

} // namespace batchfetch
