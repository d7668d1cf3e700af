#pragma once

#include "runs/store/database.h"
#include "system/serial_queue.h"

#include <QLockFile>

#include <atomic>
#include <memory>

namespace batchfetch {

/// Keeps the rollback journal in memory, which is safe for writes of a single page. A journal file that is
/// left by a crash would lock out every reader without write permission.
void avoidJournalFile(Database &database);

/// Owns the write lock of a run file and the one connection that writes it. Jobs run in order on the writer's
/// own thread, and the first one creates the file if it is missing. It may be used from any other thread.
class RunWriter {
public:
    using Job = std::function<std::optional<Problem>(Database &)>;
    using Done = std::function<void(const std::optional<Problem> &)>;

    /// Fails at once if another writer has the lock, in this process or any other.
    static Fallible<std::shared_ptr<RunWriter>> lock(const DatabaseLocation &location);
    /// Takes no lock. Use it for a temporary file, which no other program can open.
    explicit RunWriter(DatabaseLocation location) : m_location(std::move(location)) {}
    /// Waits for the jobs, closes the file and releases the lock.
    ~RunWriter()
    {
        release([] {});
    }
    Q_DISABLE_COPY_MOVE(RunWriter)

    /// Blocks until the job is done.
    std::optional<Problem> call(const Job &job);
    /// Runs `work` in one transaction, and blocks.
    [[nodiscard]] std::optional<Problem> write(const std::function<void(Database &)> &work);
    /// `done` is called in the writer's thread, or at once if that thread cannot start.
    void post(Job job, Done done);
    /// After the pending jobs, closes the file, releases the lock and calls `done` in any thread. A temporary
    /// file stays open.
    void unlock(std::function<void()> done) { m_lock ? release(std::move(done)) : done(); }
    void waitForJobs() { m_queue.wait(); }

private:
    std::optional<Problem> open();
    void release(std::function<void()> done);

    const DatabaseLocation m_location;
    std::unique_ptr<QLockFile> m_lock;
    /// Only the writer's thread uses this.
    std::unique_ptr<Database> m_database;
    std::atomic<bool> m_wasUsed = false;
    SerialQueue m_queue{QStringLiteral("BatchFetch store")};
};

} // namespace batchfetch
