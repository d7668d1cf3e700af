#pragma once

#include "fetch/report/writer.h"
#include "lists/run_list.h"
#include "runs/run_info.h"
#include "runs/summary/tally.h"

#include <QSharedDataPointer>

#include <memory>

namespace batchfetch {

class RunFile;

enum class Phase {
    Preview, ///< It is only a list, and no run has been made of it.
    Waiting,
    Running,
    Done,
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
    RunRows(const RunRows &other);
    RunRows(RunRows &&other) noexcept;
    RunRows &operator=(const RunRows &other);
    RunRows &operator=(RunRows &&other) noexcept;
    ~RunRows();

    [[nodiscard]] const RunInfo &info() const;
    [[nodiscard]] qsizetype count() const { return info().rows; }
    /// In characters, as rows show it.
    [[nodiscard]] qsizetype longestUrl() const;
    /// Equal for copies, and for the same run after further batches.
    [[nodiscard]] quint64 runId() const;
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
    /// For showing: a row that cannot be read is `unchecked`, and says why.
    [[nodiscard]] Row at(qsizetype index) const;
    [[nodiscard]] PlannedRequest plan(qsizetype index) const;

    [[nodiscard]] Phase phase(qsizetype index) const;
    /// In Phase::Running, when the attempt started.
    [[nodiscard]] std::chrono::milliseconds runningSince(qsizetype index) const;
    /// Null until the row has a result. It stays while the row is fetched again.
    [[nodiscard]] const RowDigest *lastDigest(qsizetype index) const;
    [[nodiscard]] const QStringList &hostsWithFaults() const;
    [[nodiscard]] QList<qsizetype> allIndexes() const;
    /// Both rise, and go by lastDigest().
    [[nodiscard]] QList<qsizetype> indexesWhere(const std::function<bool(Verdict)> &wanted) const;
    [[nodiscard]] QList<qsizetype>
    indexesOfDigests(const std::function<bool(const RowDigest &)> &wanted) const;

    /// Of the rows in Phase::Done.
    [[nodiscard]] const Tally &tally() const;
    [[nodiscard]] std::chrono::milliseconds elapsed() const { return info().clock.elapsed; }
    /// When the latest batch is or was to be stopped.
    [[nodiscard]] std::optional<std::chrono::milliseconds> deadline() const;

    /// Only core/run sees inside it.
    struct Data;

private:
    QSharedDataPointer<Data> d;
};

} // namespace batchfetch
