#include "runs/judge/batch_judge.h"

#include "fetch/report/change.h"
#include "runs/judge/judging.h"

namespace batchfetch {
namespace {

RowRecord skippedRecord(FetchResult facts, const Skips::Reason &reason)
{
    if (reason.cause != u"non-web")
        facts.outcome = Outcome::Cancelled;
    facts.cause = Cause::None;
    facts.message.clear();
    return {.facts = std::move(facts), .judgement = reason.judgement, .cause = reason.cause};
}

} // namespace

BatchJudge::BatchJudge(std::shared_ptr<const RunList> list, Checks checks, std::shared_ptr<const Skips> skips)
    : m_list(std::move(list)), m_checks(std::move(checks)), m_skips(std::move(skips)),
      m_inspector(PageInspector::makeFor(m_list, m_checks))
{
}

BatchExtras BatchJudge::extras() const
{
    BatchExtras extras{m_inspector,
                       m_skips->rows(),
                       m_list->hosts,
                       {.asBrowser = m_checks.inspects, .sitemaps = m_list->sitemaps}};
    if (!m_list->sitemaps.isEmpty()) {
        const QSet<QString> isPublic(m_list->publicSitemaps.begin(), m_list->publicSitemaps.end());
        extras.provenanceOf = [list = m_list, isPublic](qsizetype index) {
            const QString source = list->sources.value(list->rows[index].source);
            return Provenance{!startsWithHttp(source), isPublic.contains(source)};
        };
    }
    return extras;
}

bool BatchJudge::isFetchedRow(qsizetype index) const
{
    return index < m_list->rows.size() && !m_skips->reasonFor(index);
}

QList<RowRecord> BatchJudge::take(FetchResult result)
{
    if (const Skips::Reason *reason = m_skips->reasonFor(result.index))
        return {skippedRecord(std::move(result), *reason)};
    std::optional<Reading> reading = m_inspector ? m_inspector->take(result) : std::nullopt;
    if (!isFetchedRow(result.index))
        return takeProbe(result, std::move(reading));
    RowRecord record = recordOf(std::move(result), reading ? &*reading : nullptr);
    if (!m_checks.probes || !passed(record.judgement.verdict))
        return {std::move(record)};
    auto compared = compareWithProbes({std::move(record.facts), std::move(*reading)});
    return compared ? QList{std::move(*compared)} : QList<RowRecord>();
}

QList<RowRecord> BatchJudge::takeWaiting()
{
    QList<RowRecord> records;
    for (QList<Waiting> &rows : std::exchange(m_waiting, {})) {
        for (Waiting &row : rows) {
            RowRecord &record = records.emplace_back(recordOf(std::move(row.facts), &row.reading));
            record.judgement = {Verdict::Unchecked,
                                Text::tr("The batch was stopped before this page's site had been probed.")};
            record.cause = causeName(Cause::Stopped);
        }
    }
    return records;
}

RowRecord BatchJudge::recordOf(FetchResult facts, const Reading *reading) const
{
    const Expectations expected = expectationsOf(*m_list, facts.index, m_checks.expected);
    RowRecord record = reading ? judged(std::move(facts), expected, &reading->page, reading->suspicion)
                               : judged(std::move(facts), expected);
    // Its note says why.
    if (const auto unread = m_list->unreadSitemaps.constFind(record.facts.index);
        unread != m_list->unreadSitemaps.cend() && passed(record.judgement.verdict)) {
        record.judgement.verdict = *unread;
        record.cause = QStringLiteral("unread-sitemap");
    }
    return record;
}

QList<RowRecord> BatchJudge::takeProbe(const FetchResult &probe, std::optional<Reading> reading)
{
    if (probe.cause == Cause::Stopped)
        return {};
    const QString origin = parseUrl(probe.url)->origin();
    // A site that sends strangers to its login does so whether a page exists or not.
    const bool catchesAll =
        !originsToProbe(probe).isEmpty() && (!reading->suspicion || reading->suspicion->cause != u"to-login");
    m_probed.insert(origin,
                    catchesAll ? std::optional(CatchAll(probe, std::move(reading->likeness))) : std::nullopt);
    QList<RowRecord> records;
    for (Waiting &row : m_waiting.take(origin)) {
        if (auto record = compareWithProbes(std::move(row)))
            records.append(std::move(*record));
    }
    return records;
}

std::optional<RowRecord> BatchJudge::compareWithProbes(Waiting row)
{
    const RedirectChain way(row.facts);
    std::optional<Suspicion> suspicion;
    for (const WebUrl &url : originsToProbe(row.facts)) {
        const auto probed = m_probed.constFind(url.origin());
        if (probed == m_probed.cend()) {
            m_waiting[url.origin()].append(std::move(row));
            return std::nullopt;
        }
        if (*probed && !suspicion)
            suspicion = (*probed)->suspicionOf(way, row.reading.likeness);
    }
    row.reading.suspicion = suspicion;
    return recordOf(std::move(row.facts), &row.reading);
}

} // namespace batchfetch
