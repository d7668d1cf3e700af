#pragma once

#include "runs/store/run_file.h"

#include <map>
#include <mutex>

namespace batchfetch {

/// Stores a run's records in the order in which they finish, and returns them by row index. A record stays in
/// memory until commit() has written it, and can be read at any time. It is thread-safe.
class RunStore {
public:
    /// Run 0 is a run that is not saved. Its file holds records only temporarily, and does not hold its list.
    RunStore(std::shared_ptr<RunFile> file, int run, qint64 revision);

    [[nodiscard]] const std::shared_ptr<RunFile> &file() const { return m_file; }
    [[nodiscard]] int run() const { return m_run; }
    [[nodiscard]] bool isSaved() const { return m_run > 0; }

    /// Replaces any earlier record of that row.
    void put(RowRecord record);
    /// Adds rows to the list of a saved run. They are written no later than their records.
    void addRows(const QList<Row> &rows);
    /// Lets a run that is not saved discard the records before `index`.
    void forgetBefore(qsizetype index);
    /// Bodies are kept only in memory.
    [[nodiscard]] qint64 bodySize(qsizetype index) const;

    /// Returns the number of records that are not in the file yet.
    [[nodiscard]] qsizetype waiting() const;
    /// Writes the waiting records in one transaction. After a failure they stay in memory.
    std::optional<Problem> commit(Database &database, RunClock clock);
    /// Returns the run's revision in the file, unless another program has changed it.
    [[nodiscard]] qint64 revision() const { return m_revision; }
    void setRevision(qint64 revision) { m_revision = revision; }

    struct Found {
        /// These are in the order in which they were requested.
        QList<Row> listed;
        QHash<qsizetype, RowRecord> records;
    };
    /// Reads the list rows at `listed` and the records at `recorded`, all of which must exist.
    [[nodiscard]] Fallible<Found> read(const QList<qsizetype> &listed, const QList<qsizetype> &recorded,
                                       RowParts parts = RowParts::All) const
    {
        return read(listed, recorded, parts, false);
    }
    /// Reads records, all of which must exist, with their RowRecord::links.
    [[nodiscard]] Fallible<QHash<qsizetype, RowRecord>> readWithLinks(const QList<qsizetype> &indexes) const;

private:
    [[nodiscard]] Fallible<Found> read(const QList<qsizetype> &listed, const QList<qsizetype> &recorded,
                                       RowParts parts, bool withLinks) const;

    const std::shared_ptr<RunFile> m_file;
    const int m_run;
    std::atomic<qint64> m_revision;

    mutable std::mutex m_mutex;
    std::map<qsizetype, std::shared_ptr<const RowRecord>> m_waiting;
    QList<Row> m_addedRows;
    QHash<qsizetype, QByteArray> m_bodies;
    qsizetype m_forgottenBefore = 0;
};

} // namespace batchfetch
