#include "run_rows_data.h"

#include "url/password.h"
#include "url/web_url.h"

#include <atomic>

namespace batchfetch {

RunRows::RunRows(std::shared_ptr<const RunList> list) : d(new Data)
{
    static std::atomic<quint64> runs = 0;
    d->list = std::move(list);
    d->runId = ++runs;
}

RunRows::RunRows(const RunRows &other) = default;
RunRows::RunRows(RunRows &&other) noexcept = default;
RunRows &RunRows::operator=(const RunRows &other) = default;
RunRows &RunRows::operator=(RunRows &&other) noexcept = default;
RunRows::~RunRows() = default;

const RunList &RunRows::list() const
{
    return *d->list;
}

quint64 RunRows::runId() const
{
    return d->runId;
}

Row RunRows::at(qsizetype index) const
{
    const ListRow &listed = list().rows[index];
    Row row{index, displayUrl(listed.typed), listed.note, list().cells.row(index)};
    if (phase(index) == Phase::Preview)
        row.plan = plan(index);
    else if (phase(index) == Phase::Done)
        row.record = d->store.record(index);
    return row;
}

PlannedRequest RunRows::plan(qsizetype index) const
{
    const auto url = parseUrl(list().rows[index].url);
    return url ? PlannedRequest{url->asSent(), url->repairs} : PlannedRequest{{}, url.problem().message};
}

Phase RunRows::phase(qsizetype index) const
{
    if (d->pending.isEmpty())
        return Phase::Preview;
    if (!d->pending.testBit(index))
        return Phase::Done;
    return d->runningSince.contains(index) ? Phase::Running : Phase::Waiting;
}

std::chrono::milliseconds RunRows::runningSince(qsizetype index) const
{
    return d->runningSince.value(index);
}

std::optional<Verdict> RunRows::lastVerdict(qsizetype index) const
{
    const auto digest = d->store.digest(index);
    return digest ? std::optional(digest->verdict) : std::nullopt;
}

const Tally &RunRows::tally() const
{
    return d->tally;
}

std::chrono::milliseconds RunRows::elapsed() const
{
    return d->elapsed;
}

std::optional<std::chrono::milliseconds> RunRows::deadline() const
{
    return d->deadline;
}

} // namespace batchfetch
