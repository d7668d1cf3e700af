#pragma once

#include "fetch/batch_extras.h"
#include "runs/judge/page_inspector.h"
#include "runs/judge/skips.h"

namespace batchfetch {

/// Makes records of one batch's results, by its checks. A row that would pass waits here for its probes.
class BatchJudge {
public:
    BatchJudge(std::shared_ptr<const RunList> list, Checks checks, std::shared_ptr<const Skips> skips);

    /// What the batch has to be started with.
    [[nodiscard]] BatchExtras extras() const;
    /// Neither a probe nor skipped.
    [[nodiscard]] bool isFetchedRow(qsizetype index) const;

    /// Takes any result of the batch. Returns the rows that are done with it, which may be none or many.
    QList<RowRecord> take(FetchResult result);
    /// Once the batch is over: the rows whose probes were stopped, as unchecked.
    QList<RowRecord> takeWaiting();

private:
    struct Waiting {
        FetchResult facts;
        Reading reading;
    };

    [[nodiscard]] RowRecord recordOf(FetchResult facts, const Reading *reading) const;
    QList<RowRecord> takeProbe(const FetchResult &probe, std::optional<Reading> reading);
    /// Nothing if it has to wait, which it then does.
    std::optional<RowRecord> compareWithProbes(Waiting row);

    std::shared_ptr<const RunList> m_list;
    Checks m_checks;
    std::shared_ptr<const Skips> m_skips;
    std::shared_ptr<PageInspector> m_inspector;
    /// By origin. Nothing for one whose probe has shown no catch-all.
    QHash<QString, std::optional<CatchAll>> m_probed;
    QHash<QString, QList<Waiting>> m_waiting;
};

} // namespace batchfetch
