#pragma once

#include "runs/store/run_store.h"
#include "runs/store/run_writer.h"

#include <QObject>

namespace batchfetch {

/// Has the records of one batch committed in groups, on the writer's thread.
///
/// A run that is not saved uses its file only to keep a long wait out of memory. If that file fails, its
/// records stay in memory, and the run goes on.
class RecordSaver : public QObject {
    Q_OBJECT

public:
    RecordSaver(std::shared_ptr<RunStore> store, std::shared_ptr<RunWriter> writer, RunClock clock);
    /// Commits what is left, and blocks until the file is closed.
    ~RecordSaver() override;

    /// It is saved with the next group.
    void setClock(RunClock clock) { m_clock = clock; }
    /// Call it after records have been put.
    void commitFullGroup();
    /// Call it often enough that no record waits for long.
    void commitAnyGroup();
    /// So many records wait that no more should be fetched.
    [[nodiscard]] bool isBehind() const;
    /// Commits the rest, drops all but `keptRuns` runs unless that is 0, and gives up the claim.
    void finish(int keptRuns, const RunDigests &digests);

    /// Why a saved run lacks some of its records.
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
    bool m_gaveUp = false;
    bool m_finishing = false;
    std::optional<Problem> m_failure;
};

} // namespace batchfetch
