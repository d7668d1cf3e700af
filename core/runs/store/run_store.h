#pragma once

#include "runs/store/run_file.h"
#include "runs/store/tables.h"

#include <map>
#include <mutex>

namespace batchfetch {

/// Takes a run's records in the order in which they finish, and gives them back by their place in the input.
/// A record waits in memory until commit() has it in the file, and can be read all the while. Safe in any
/// thread.
class RunStore {
public:
    /// Run 0 is not saved: its records only pass through the file, and its list is not there.
    RunStore(std::shared_ptr<RunFile> file, int run, qint64 revision);

    [[nodiscard]] const std::shared_ptr<RunFile> &file() const { return m_file; }
    [[nodiscard]] int run() const { return m_run; }
    [[nodiscard]] bool isSaved() const { return m_run > 0; }

    /// Takes the place of any earlier record of that row.
    void put(RowRecord record);
    /// Says that no row before `index` will be asked for again.
    void forgetBefore(qsizetype index);
    /// Bodies are kept only in memory.
    [[nodiscard]] qint64 bodySize(qsizetype index) const;

    /// The records that are not in the file yet.
    [[nodiscard]] qsizetype waiting() const;
    /// Writes those in one transaction. After a problem they go on waiting.
    std::optional<Problem> commit(Database &database, RunClock clock);
    /// What the file has for this run, unless someone else has written it.
    [[nodiscard]] qint64 revision() const { return m_revision; }
    void setRevision(qint64 revision) { m_revision = revision; }

    struct Found {
        /// In the order asked for.
        QList<Row> listed;
        QHash<qsizetype, RowRecord> records;
    };
    /// Every row in `recorded` must have had a record put, in this process or another.
    [[nodiscard]] Fallible<Found> read(const QList<qsizetype> &listed,
                                       const QList<qsizetype> &recorded) const;

private:
    const std::shared_ptr<RunFile> m_file;
    const int m_run;
    std::atomic<qint64> m_revision;

    mutable std::mutex m_mutex;
    std::map<qsizetype, std::shared_ptr<const RowRecord>> m_waiting;
    QHash<qsizetype, QByteArray> m_bodies;
    qsizetype m_forgottenBefore = 0;
};

} // namespace batchfetch
