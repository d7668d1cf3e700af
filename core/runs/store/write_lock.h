#pragma once

#include "runs/store/run_file.h"
#include "runs/store/writer_thread.h"

#include <QLockFile>

namespace batchfetch {

/// The right to write a run file, and the means. It ends with release() or with the claim.
class WriteLock {
public:
    /// Refused at once if another holds it, in this process or any other.
    static Fallible<std::shared_ptr<WriteLock>> take(std::shared_ptr<RunFile> file);
    /// For a temporary file, which nobody else can reach.
    WriteLock(std::shared_ptr<RunFile> file, std::shared_ptr<WriterThread> writer);
    ~WriteLock();
    Q_DISABLE_COPY_MOVE(WriteLock)

    [[nodiscard]] const std::shared_ptr<RunFile> &file() const { return m_file; }
    [[nodiscard]] WriterThread &writer() const { return *m_writer; }
    /// One transaction. Blocks.
    [[nodiscard]] std::optional<Problem> write(const std::function<void(Database &)> &work) const;
    /// After the jobs so far. `done` may be called in any thread.
    void release(std::function<void()> done);

private:
    std::shared_ptr<RunFile> m_file;
    std::unique_ptr<QLockFile> m_lock; // null for a temporary file
    std::shared_ptr<WriterThread> m_writer;
};

} // namespace batchfetch
