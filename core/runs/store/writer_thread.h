#pragma once

#include "runs/store/database.h"
#include "system/serial_queue.h"

#include <atomic>
#include <memory>

namespace batchfetch {

/// For writes of a single page, which need none. A journal file that a crash leaves would keep out every
/// reader that may not write.
void avoidJournalFile(Database &database);

/// The one connection that writes a run file, on a thread of its own. Jobs run in the order given. The
/// first one makes the thread, and the file if it is missing. Safe in any thread but its own.
class WriterThread {
public:
    using Job = std::function<std::optional<Problem>(Database &)>;
    using Done = std::function<void(const std::optional<Problem> &)>;

    explicit WriterThread(DatabasePlace place) : m_place(std::move(place)) {}
    /// Finishes the jobs, and closes.
    ~WriterThread();
    Q_DISABLE_COPY_MOVE(WriterThread)

    /// Blocks until the job is done.
    std::optional<Problem> call(const Job &job);
    /// `done` is called in the writer's thread, or at once if that cannot start.
    void post(Job job, Done done);
    /// Makes the file whole in itself, with nothing beside it, and then calls `done` in the writer's thread.
    void close(std::function<void()> done);
    void waitForJobs() { m_queue.wait(); }

private:
    std::optional<Problem> open();
    void closeNow();

    const DatabasePlace m_place;
    std::unique_ptr<Database> m_database; // only the thread touches it
    std::atomic<bool> m_wasUsed = false;
    SerialQueue m_queue{QStringLiteral("BatchFetch store")};
};

} // namespace batchfetch
