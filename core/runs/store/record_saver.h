#pragma once

#include "runs/store/run_store.h"
#include "runs/store/run_writer.h"

#include <QObject>

namespace batchfetch {

/// Commits the records of one batch in groups, on the writer's thread. A run that is not saved uses a
/// temporary file, only to limit its memory. If that file fails, the records stay in memory and the run
/// continues.
class RecordSaver : public QObject {
    Q_OBJECT

public:
    RecordSaver(std::shared_ptr<RunStore> store, std::shared_ptr<RunWriter> writer, RunClock clock);
    /// Commits what is left, and blocks until the file is closed.
    ~RecordSaver() override;

    [[nodiscard]] const std::shared_ptr<RunWriter> &writer() const { return m_writer; }
    /// The clock is saved with the next group.
    void setClock(RunClock clock) { m_clock = clock; }
    /// Commits if a full group is waiting. Call this after adding records to the store.
    void commitFullGroup();
    /// Commits whatever is waiting in a saved run. Call this regularly.
    void commitAnyGroup();
    /// Returns true if so many records are waiting that fetching should pause.
    [[nodiscard]] bool isBehind() const;
    /// Commits the rest, deletes all but `keptRuns` runs unless that is 0, and releases the lock.
    void finish(int keptRuns, const RunDigests &digests);

    /// Returns the error that kept records of a saved run from being written.
    [[nodiscard]] const std::optional<Problem> &failure() const { return m_failure; }

Q_SIGNALS:
    /// isBehind() or failure() may have changed.
    void committed();
    /// A slot may delete the saver.
    void finished();

private:
    void post(RunWriter::Job job);
    void onWritten(const std::optional<Problem> &problem);
    [[nodiscard]] RunWriter::Job commitJob() const;

    std::shared_ptr<RunStore> m_store;
    std::shared_ptr<RunWriter> m_writer;
    RunClock m_clock;
    int m_jobs = 0;
    bool m_hasFailed = false;
    bool m_finishing = false;
    std::optional<Problem> m_failure;
};

} // namespace batchfetch
