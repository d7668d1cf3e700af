#pragma once

#include "checks/row_checker.h"
#include "fetch/async_batch.h"
#include "runs/run_rows.h"

namespace batchfetch {

/// The step of a batch between the checks and the store, which holds the rows that a browser is to load. A
/// row gets its record only after its visit, so a run that is killed loads it when resumed.
class VisitStep {
public:
    /// The last three must outlive it.
    VisitStep(Checks checks, const RunRows &rows, RowChecker &checker, AsyncBatch &fetcher)
        : m_checks(std::move(checks)), m_rows(rows), m_checker(checker), m_fetcher(fetcher)
    {
    }

    /// Takes a record from the checks. Returns the row's final record, or nothing if it now awaits a visit.
    std::optional<RowRecord> take(const RowRecord &record);
    /// Checks the result of a visit. The records that this gives must be passed to take().
    QList<RowRecord> check(VisitResult result);
    /// Call it when the fetcher has finished. Returns the rows whose visits were stopped, as unchecked.
    QList<RowRecord> takeWaitingRows();

private:
    struct Waiting {
        RowRecord plain;
        std::optional<VisitResult> visit{};
    };

    const Checks m_checks;
    const RunRows &m_rows;
    RowChecker &m_checker;
    AsyncBatch &m_fetcher;
    std::map<qsizetype, Waiting> m_waiting;
};

} // namespace batchfetch
