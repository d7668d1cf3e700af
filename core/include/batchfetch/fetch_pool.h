#pragma once

#include <QtGlobal>

#include <memory>

namespace batchfetch {

class PoolThread;

/// A limit on requests in flight that several batches share.
///
/// Each batch keeps its own limits and deadline. A free lane goes to the batch with the fewest requests in
/// flight, so a large batch cannot starve a small one.
///
/// Threads: batches may be started on one pool from any number of threads at once.
/// Ownership: fetchers keep what they need of the pool, so it may be destroyed before them. Its threads and
/// sockets are released with its last user, which must be destroyed before the QCoreApplication.
class FetchPool {
public:
    /// Creates no thread or socket yet. Batches are refused if `capacity` is below 1.
    explicit FetchPool(int capacity);
    ~FetchPool();
    Q_DISABLE_COPY_MOVE(FetchPool)

    [[nodiscard]] int capacity() const;

private:
    friend class PoolThread;
    std::shared_ptr<PoolThread> m_thread;
};

} // namespace batchfetch
