#include "runs/batch/visit_step.h"

#include "base/http.h"
#include "checks/browser/second_opinion.h"
#include "runs/batch/row_rules.h"

namespace batchfetch {

std::optional<RowRecord> VisitStep::take(const RowRecord &record)
{
    const qsizetype index = record.facts.index;
    if (auto waiting = m_waiting.extract(index))
        return withSecondOpinion(std::move(waiting.mapped().plain), *waiting.mapped().visit, record,
                                 m_checks);
    const RunData &run = m_rows.data();
    const Expectations expected = expectationsOf(*run.list, index, m_checks.expected);
    if (!needsVisit(run.withReview(record), m_checks, expected))
        return record;
    if (!m_fetcher.isRunning())
        return withoutSecondOpinion(record);
    m_waiting.emplace(index, Waiting{record});
    m_fetcher.addVisit({.index = index,
                        .url = urlToRequest(*run.list, index, m_checks).value_or(record.facts.url),
                        .provenance = provenanceOf(*run.list, index),
                        .fellBackToHttp = firstUrlOf(record.facts).startsWith(u"http:"),
                        .keepsScheme = !expected.url.isEmpty() || !expected.status.isEmpty() ||
                                       expected.permanent || expected.maxHops});
    return std::nullopt;
}

QList<RowRecord> VisitStep::check(VisitResult result)
{
    Waiting &waiting = m_waiting.at(result.index);
    takeOverRedirects(result, waiting.plain.facts);
    waiting.visit = result;
    return m_checker.checkRow(std::move(result));
}

QList<RowRecord> VisitStep::takeWaitingRows()
{
    QList<RowRecord> records;
    for (auto &[index, waiting] : std::exchange(m_waiting, {}))
        records.append(withoutSecondOpinion(std::move(waiting.plain)));
    return records;
}

} // namespace batchfetch
