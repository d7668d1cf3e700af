#pragma once

#include <run/run_list.h>
#include <run/tally.h>

#include <QSharedDataPointer>

#include <memory>

namespace batchfetch {

enum class Phase {
    Preview, ///< The run has not been started.
    Waiting,
    Running,
    Done,
};

/// A run's rows as they stand at one moment, in input order. Copies are cheap and never change, so another
/// thread can sort or export one while the run goes on, or after it has gone.
class RunRows {
public:
    explicit RunRows(std::shared_ptr<const RunList> list = std::make_shared<RunList>());
    RunRows(const RunRows &other);
    RunRows(RunRows &&other) noexcept;
    RunRows &operator=(const RunRows &other);
    RunRows &operator=(RunRows &&other) noexcept;
    ~RunRows();

    [[nodiscard]] const RunList &list() const;
    [[nodiscard]] qsizetype count() const { return list().rows.size(); }
    /// Equal for rows of one Run, and only for those.
    [[nodiscard]] quint64 runId() const;

    /// With its plan in Phase::Preview, and its record in Phase::Done. It is put together for each call, so
    /// ask once for a row and not for each of its cells.
    [[nodiscard]] Row at(qsizetype index) const;
    [[nodiscard]] PlannedRequest plan(qsizetype index) const;
    [[nodiscard]] Phase phase(qsizetype index) const;
    /// In Phase::Running, when the attempt started.
    [[nodiscard]] std::chrono::milliseconds runningSince(qsizetype index) const;
    /// It stays while the row is fetched again.
    [[nodiscard]] std::optional<Verdict> lastVerdict(qsizetype index) const;

    /// Of the rows in Phase::Done.
    [[nodiscard]] const Tally &tally() const;
    /// Time spent fetching. All times of a run are on this clock, which stands still between its batches.
    [[nodiscard]] std::chrono::milliseconds elapsed() const;
    /// When the latest batch is or was to be stopped.
    [[nodiscard]] std::optional<std::chrono::milliseconds> deadline() const;

private:
    friend class Run;
    struct Data;
    QSharedDataPointer<Data> d;
};

} // namespace batchfetch
