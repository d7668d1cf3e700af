#include "runs/summary/tally.h"

#include "base/text.h"

#include <numeric>

namespace batchfetch {
namespace {

qsizetype rounds(qsizetype rows, int atOnce)
{
    return (rows + atOnce - 1) / atOnce;
}

/// Whether the largest host alone has needed clearly more rounds than all rows would at full concurrency, and
/// those rounds have taken long enough to matter.
bool isLimitedByHost(const FetchOptions &options, const ListCounts &list, std::chrono::milliseconds elapsed)
{
    if (options.perHost <= 0 || options.hostDelay.count() > 0)
        return false;
    const qsizetype taken = rounds(list.rowsOfLargestHost, options.perHost);
    const qsizetype needed = rounds(list.rows - list.invalid, options.concurrency);
    return taken >= 5 && taken * 4 > needed * 5 &&
           elapsed * (taken - needed) / taken >= std::chrono::seconds(10);
}

} // namespace

Tally Tally::of(const RunDigests &digests)
{
    Tally tally;
    for (const RowDigest &row : digests.rows)
        tally.add(row);
    return tally;
}

void Tally::add(RowDigest row, qsizetype times)
{
    m_verdicts[static_cast<std::size_t>(row.verdict)] += times;
    m_changes[static_cast<std::size_t>(row.change)] += times;
    m_rateLimited += row.rateLimited ? times : 0;
    m_retried += row.retried ? times : 0;
    m_unsaved += row.saveFailed ? times : 0;
    m_badExpectations += row.hasBadExpectation ? times : 0;
    m_moved += row.hasMoved ? times : 0;
    m_decided += row.hasDecision ? times : 0;
    m_answered += row.wasAnswered ? times : 0;
    Q_ASSERT(count(row.verdict) >= 0);
}

qsizetype Tally::total() const
{
    return std::accumulate(m_verdicts.begin(), m_verdicts.end(), qsizetype{0});
}

Verdict Tally::worstVerdict() const
{
    for (const Verdict verdict : verdictsBySeverity) {
        if (needsAttention(verdict) && count(verdict) > 0)
            return verdict;
    }
    return Verdict::Ok;
}

QString Tally::describeUnsavedBodies() const
{
    return counted(m_unsaved, Text::tr("%1 file could not be saved; its row says why."),
                   Text::tr("%1 files could not be saved; their rows say why."));
}

QString Tally::describeVerdicts() const
{
    QStringList counts;
    for (const Verdict verdict : allVerdicts) {
        if (count(verdict) > 0)
            counts.append(formatCount(count(verdict)) + u' ' + verdictName(verdict));
    }
    return counts.join(u", ");
}

QString Tally::summary(std::chrono::milliseconds elapsed) const
{
    return Text::tr("%1 in %2: %3.")
        .arg(counted(total(), Text::tr("%1 URL"), Text::tr("%1 URLs")), formatElapsed(elapsed),
             describeVerdicts());
}

QStringList Tally::hints(const FetchOptions &options, const ListCounts &list,
                         std::chrono::milliseconds elapsed, Naming naming) const
{
    if (m_rateLimited > 0) {
        const QString advice =
            options.patient
                ? Text::tr("Try again later, or with a longer %1.").arg(nameOf(u"host-delay", naming))
                : Text::tr("Try %1, which slows down to the pace that a host accepts.")
                      .arg(nameOf(u"patient", naming));
        return {counted(m_rateLimited, Text::tr("%1 row was rate limited."),
                        Text::tr("%1 rows were rate limited.")) +
                u' ' + advice};
    }
    // Do not suggest more load for a server that needed retries or refused requests.
    if (m_retried == 0 && count(Verdict::Unsure) == 0 && isLimitedByHost(options, list, elapsed)) {
        return {
            Text::tr(
                "%1 held the batch below %2 at once. If the servers can take more than %3 each, raise it.")
                .arg(nameOf(u"per-host", naming), formatCount(options.concurrency),
                     formatCount(options.perHost))};
    }
    return {};
}

} // namespace batchfetch
