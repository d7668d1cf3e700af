#include "runs/summary/summary.h"

#include "base/text.h"
#include "checks/browser/second_opinion.h"

#include <QLocale>

namespace batchfetch {
namespace {

Verdict commonestVerdict(const Tally &tally)
{
    return *std::max_element(allVerdicts.begin(), allVerdicts.end(), [&](Verdict a, Verdict b) {
        return std::pair(tally.count(a), b) < std::pair(tally.count(b), a);
    });
}

QString countedRows(qsizetype rows)
{
    return counted(rows, Text::tr("%1 row"), Text::tr("%1 rows"));
}

QString headlineOf(const CauseInfo &cause, qsizetype rows, qsizetype hosts)
{
    return counted(cause.counts == Counts::Hosts ? std::max<qsizetype>(1, hosts) : rows,
                   Text::tr(cause.singularHeadline), Text::tr(cause.pluralHeadline));
}

QString listedRows(const QList<qsizetype> &indexes)
{
    constexpr qsizetype maxListed = 30;
    QStringList numbers;
    for (const qsizetype index : indexes.mid(0, maxListed))
        numbers.append(QString::number(index + 1));
    if (indexes.size() > maxListed)
        numbers.append(Text::tr("%1 more").arg(formatCount(indexes.size() - maxListed)));
    return (indexes.size() == 1 ? Text::tr("Row %1.") : Text::tr("Rows %1."))
        .arg(QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(numbers));
}

} // namespace

QList<qsizetype> RowGroup::rowsIn(const RunRows &rows) const
{
    if (std::ranges::find(Remarks::all, cause) == Remarks::all.end()) {
        return rows.indexesOfDigests([&](const RowDigest &row) {
            return (cause.isNone() || cause == row.group) && (host < 0 || host == row.host);
        });
    }
    Remarks remarks;
    for (qsizetype index = 0; index < rows.count(); ++index) {
        if (const RowDigest *row = rows.lastDigest(index))
            remarks.add(index, *row);
    }
    return remarks.rowsWith(cause);
}

Summary Summary::of(const RunRows &rows)
{
    constexpr qsizetype maxHosts = 50;
    SummaryBuilder builder;
    for (qsizetype index = 0; index < rows.count(); ++index) {
        if (const RowDigest *row = rows.lastDigest(index))
            builder.add(index, *row);
    }
    Summary summary = builder.build(rows.hostsWithProblems(), maxHosts);
    // These tips are about the updated list, which the links on pages do not have.
    for (SummaryGroup &group : summary.byCause) {
        if (rows.info().layout.linkRules.findsLinks() && passed(group.verdict))
            group.tip.clear();
    }
    return summary;
}

void SummaryBuilder::add(qsizetype index, const RowDigest &row)
{
    m_remarks.add(index, row);
    if (row.group.isNone())
        return;
    CauseCount &cause = m_causes[row.group.index()];
    cause.add(row);
    if (row.host < 0)
        return;
    cause.hosts.insert(row.host);
    m_hosts.resize(std::max<std::size_t>(m_hosts.size(), row.host + 1));
    m_hosts[row.host].add(row);
    ++m_hosts[row.host].rowsOfCause[row.group.index()];
}

Summary SummaryBuilder::build(const QStringList &hostNames, qsizetype maxHosts) const
{
    QList<SummaryGroup> hosts;
    for (qint32 host = 0; host < std::ssize(m_hosts); ++host) {
        if (const HostCount &count = m_hosts[host]; count.total() > 0)
            hosts.append({{.host = host}, count.worstVerdict(), count.total(), {}, {}});
    }
    // Ties go by name, since hosts are numbered as their rows finish, which differs from run to run.
    std::sort(hosts.begin(), hosts.end(), [&](const SummaryGroup &a, const SummaryGroup &b) {
        return std::tie(b.rows, hostNames[a.group.host]) < std::tie(a.rows, hostNames[b.group.host]);
    });
    const qsizetype leftOut = std::max<qsizetype>(0, hosts.size() - maxHosts);
    hosts.resize(hosts.size() - leftOut);
    for (SummaryGroup &group : hosts)
        describeHost(group, hostNames[group.group.host]);
    Summary summary{{}, hosts, leftOut, remarks()};
    for (const SummaryGroup &group : groupsByCause()) {
        const CauseId cause = group.group.cause;
        (cause == "replaced" || cause == "accepted" || cause == "kept" ? summary.decided : summary.byCause)
            .append(group);
    }
    return summary;
}

QList<SummaryGroup> SummaryBuilder::remarks() const
{
    QList<SummaryGroup> groups;
    for (const CauseId remark : Remarks::all) {
        const CauseInfo &info = remark.info();
        if (const QList<qsizetype> rows = m_remarks.rowsWith(remark); !rows.isEmpty())
            groups.append({{.cause = remark},
                           info.verdict,
                           rows.size(),
                           headlineOf(info, rows.size(), 0),
                           Text::tr(info.advice),
                           listedRows(rows)});
    }
    return groups;
}

QList<SummaryGroup> SummaryBuilder::groupsByCause() const
{
    QList<SummaryGroup> groups;
    for (std::size_t index = 0; index < m_causes.size(); ++index) {
        const CauseCount &count = m_causes[index];
        if (count.total() == 0)
            continue;
        const CauseId cause = CauseId::fromIndex(index);
        QString headline = headlineOf(cause.info(), count.total(), count.hosts.size());
        if (cause.info().counts == Counts::Hosts)
            headline = Text::tr("%1: %2").arg(headline, countedRows(count.total()));
        groups.append({{.cause = cause},
                       commonestVerdict(count),
                       count.total(),
                       headline,
                       Text::tr(cause.info().advice),
                       {},
                       Text::tr(cause.info().tip),
                       browserMayDiffer(cause)});
    }
    const auto rank = [](const SummaryGroup &group) {
        return std::pair(group.group.cause.info().severity, group.rows);
    };
    std::stable_sort(groups.begin(), groups.end(),
                     [&](const auto &a, const auto &b) { return rank(a) > rank(b); });
    return groups;
}

/// Names the host's most common problem, and gives the advice for that.
void SummaryBuilder::describeHost(SummaryGroup &group, const QString &name) const
{
    const auto &counts = m_hosts[group.group.host].rowsOfCause;
    const auto [index, rows] = *std::max_element(
        counts.begin(), counts.end(), [](const auto &a, const auto &b) { return a.second < b.second; });
    const CauseInfo &cause = CauseId::fromIndex(index).info();
    group.headline = Text::tr("%1: %2").arg(excerpt(name, 80), countedRows(group.rows));
    group.advice = (rows == group.rows ? Text::tr("%1. %2") : Text::tr("%1, among other problems. %2"))
                       .arg(headlineOf(cause, rows, 1), Text::tr(cause.advice));
    group.tip = Text::tr(cause.tip);
    group.suitsBrowser = std::ranges::any_of(
        counts, [](const auto &each) { return browserMayDiffer(CauseId::fromIndex(each.first)); });
}

QStringList RowChoice::knownNames(Among among)
{
    QStringList names;
    for (const Verdict verdict : allVerdicts)
        names.append(verdictName(verdict));
    if (among == Among::VerdictsAndChanges)
        std::transform(allChanges.begin(), allChanges.end(), std::back_inserter(names), changeName);
    return names;
}

Fallible<RowChoice> RowChoice::parse(const QString &names, Among among)
{
    const QStringList known = knownNames(among);
    const qsizetype firstChange = std::ssize(allVerdicts);
    RowChoice choice;
    for (const QStringView name : names.tokenize(u',')) {
        const qsizetype place = known.indexOf(name.trimmed().toString().toLower());
        if (place < 0) {
            return Problem{
                Text::tr("does not take “%1”; choose from: %2").arg(excerpt(name, 40), known.join(u", "))};
        }
        if (place < firstChange)
            choice.verdicts.append(allVerdicts.at(place));
        else
            choice.changes.append(allChanges.at(place - firstChange));
    }
    return choice;
}

bool RowChoice::has(const Row &row) const
{
    return row.record && has(RowDigest{row.record->judgement.verdict, changeOf(row)});
}

bool RowChoice::hasAnyOf(const Tally &tally) const
{
    const auto occurs = [&](auto kind) { return tally.count(kind) > 0; };
    return std::any_of(verdicts.begin(), verdicts.end(), occurs) ||
           std::any_of(changes.begin(), changes.end(), occurs);
}

} // namespace batchfetch
