#pragma once

#include "runs/run_info.h"
#include "runs/summary/tally.h"

#include <QHash>
#include <QSharedDataPointer>

#include <memory>

namespace batchfetch {

class RunFile;
class RunStore;
class Skips;

/// The memory that runs share for keeping the start of each body, in bytes. See Run::keepBodies().
struct BodyAllowance {
    qint64 perBody = 0;
    qint64 left = 0;
    /// This much is kept for rows that need attention, since those are the ones that users look at.
    qint64 reserve = 0;
};

enum class Phase {
    Preview, ///< It is only a list, and no run has been made of it.
    Waiting,
    Running,
    Done,
};

/// The shared data of RunRows. Only core/runs uses it.
struct RunData : QSharedData {
    /// From here on every row is done, and counts as one whose turn never came until it has a record.
    void begin(const RunInfo &run, std::shared_ptr<RunFile> file);
    /// In place of noteRecord() for every record.
    void takeDigests(RunDigests stored);
    /// For a record that the store has.
    void noteRecord(const RowRecord &record, const std::optional<PreviousResult> &before,
                    bool isUnreadSitemap);
    void put(RowRecord record);
    void setPending(qsizetype index, bool isPending);
    /// Requires `baseline`.
    [[nodiscard]] std::optional<PreviousResult> previous(qsizetype index) const;

    quint64 runId = 0;
    RunInfo info;
    /// Fetching needs these two in memory. Until then they may be null, and are read from the store row by
    /// row.
    std::shared_ptr<const RunList> list;
    std::shared_ptr<const Baseline> baseline;
    /// Where there is no `list`.
    qsizetype longestUrl = 0;
    /// May be null.
    std::shared_ptr<const Skips> skipsOfPreview;

    /// Null in a preview, and all below is then empty.
    std::shared_ptr<RunStore> store;
    RunDigests digests;
    /// The rows that are waiting or running.
    QBitArray pending;
    bool isFirstBatch = false;
    /// Of the failing rows that are being fetched again.
    QHash<qsizetype, QString> firstFailures;
    QHash<qsizetype, std::chrono::milliseconds> runningSince;
    Tally tally;
    std::optional<std::chrono::milliseconds> deadline;
};

/// A run's rows as they stand at one moment, in input order. Copies are cheap, and another thread can sort or
/// export one while the run goes on, or after it has gone.
///
/// Phases, verdicts and counts are at hand, and never change in a copy. Whole rows are read from the store,
/// so one that has been fetched again since gives its newer record.
class RunRows {
public:
    /// Enough that opening the file costs little, and few enough to hold in memory.
    static constexpr qsizetype rowsPerRead = 1000;

    explicit RunRows(std::shared_ptr<const RunList> list = std::make_shared<RunList>());

    [[nodiscard]] const RunInfo &info() const { return d->info; }
    [[nodiscard]] qsizetype count() const { return info().rows; }
    /// In characters, as rows show it.
    [[nodiscard]] qsizetype longestUrl() const { return d->list ? d->list->longestUrl : d->longestUrl; }
    /// Equal for copies, and for the same run after further batches.
    [[nodiscard]] quint64 runId() const { return d->runId; }
    /// Null unless the run is saved.
    [[nodiscard]] std::shared_ptr<RunFile> file() const;
    /// A problem has kept some results out of the file.
    [[nodiscard]] bool hasUnsavedRows() const;
    [[nodiscard]] bool isCompared() const { return !info().comparison.source.isEmpty(); }

    /// Each with its plan in Phase::Preview, and its record in Phase::Done. A call may open the file, so ask
    /// for many rows at once.
    [[nodiscard]] Fallible<QList<Row>> read(const QList<qsizetype> &indexes) const;
    /// The same in groups, for any number of rows. It stops when `take` returns false.
    [[nodiscard]] std::optional<Problem> forEach(const QList<qsizetype> &indexes,
                                                 const std::function<bool(const Row &)> &take) const;
    /// For streaming: reads the next rows from `next` on, as far as they are done, and advances `next`. A run
    /// that is not saved then discards their records.
    [[nodiscard]] Fallible<QList<Row>> takeDoneRows(qsizetype &next) const;
    /// For showing: a row that cannot be read is `unchecked`, and says why.
    [[nodiscard]] Row at(qsizetype index) const;
    [[nodiscard]] PlannedRequest plan(qsizetype index) const;

    [[nodiscard]] Phase phase(qsizetype index) const;
    /// In Phase::Running, when the attempt started.
    [[nodiscard]] std::chrono::milliseconds runningSince(qsizetype index) const
    {
        return d->runningSince.value(index);
    }
    /// Null until the row has a result. It stays while the row is fetched again.
    [[nodiscard]] const RowDigest *lastDigest(qsizetype index) const;
    [[nodiscard]] const QStringList &hostsWithFaults() const { return d->digests.hosts.names(); }
    [[nodiscard]] QList<qsizetype> allIndexes() const;
    /// Both rise, and go by lastDigest().
    [[nodiscard]] QList<qsizetype> indexesWhere(const std::function<bool(Verdict)> &wanted) const;
    [[nodiscard]] QList<qsizetype>
    indexesOfDigests(const std::function<bool(const RowDigest &)> &wanted) const;

    /// Of the rows in Phase::Done.
    [[nodiscard]] const Tally &tally() const { return d->tally; }
    [[nodiscard]] std::chrono::milliseconds elapsed() const { return info().clock.elapsed; }
    /// When the latest batch is or was to be stopped.
    [[nodiscard]] std::optional<std::chrono::milliseconds> deadline() const { return d->deadline; }

    RunData &data() { return *d; }
    [[nodiscard]] const RunData &data() const { return *d; }

private:
    QSharedDataPointer<RunData> d;
};

/// What a dry run shows.
struct Preview {
    /// It looks at every row, and so blocks.
    static Preview of(const std::shared_ptr<const RunList> &list, const Checks &checks);

    RunRows rows;
    /// The number of rows that are neither a URL nor skipped.
    qsizetype invalid = 0;
    qsizetype skipped = 0;
};

} // namespace batchfetch
