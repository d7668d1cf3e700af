#include "runs/summary/summary.h"

#include "runs/summary/topics.h"

#include <QSet>

#include <map>

namespace batchfetch {
namespace {

struct TopicCount : Tally {
    QSet<qint32> hosts;
};

struct HostCount : Tally {
    std::map<Topic, qsizetype> byTopic;
};

Verdict usualVerdictOf(const Tally &tally)
{
    return *std::max_element(allVerdicts.begin(), allVerdicts.end(), [&](Verdict a, Verdict b) {
        return std::pair(tally.count(a), b) < std::pair(tally.count(b), a);
    });
}

/// What is sure to be wrong comes before what may be, and that before what works.
int urgencyOf(Verdict verdict)
{
    if (failed(verdict))
        return 2;
    return passed(verdict) ? 0 : 1;
}

bool comesFirst(const SummaryGroup &one, const SummaryGroup &other)
{
    return std::pair(urgencyOf(one.verdict), one.rows) > std::pair(urgencyOf(other.verdict), other.rows);
}

QString countedRows(qsizetype rows)
{
    return counted(rows, Text::tr("%1 row"), Text::tr("%1 rows"));
}

QString headlineOf(Topic topic, qsizetype rows, qsizetype hosts)
{
    const TopicText &text = allTopics()[topic];
    if (!text.isOfHosts)
        return counted(rows, text.one, text.many);
    return Text::tr("%1: %2").arg(counted(std::max<qsizetype>(1, hosts), text.one, text.many),
                                  countedRows(rows));
}

/// Names the host's commonest fault, and what to do about that.
void describeHost(SummaryGroup &finding, const QString &name, const HostCount &count)
{
    const auto [topic, rows] =
        *std::max_element(count.byTopic.begin(), count.byTopic.end(),
                          [](const auto &a, const auto &b) { return a.second < b.second; });
    finding.headline = Text::tr("%1: %2").arg(excerpt(name, 80), countedRows(count.total()));
    const TopicText &text = allTopics()[topic];
    const QString fault = counted(text.isOfHosts ? 1 : rows, text.one, text.many);
    finding.advice = (rows == count.total() ? Text::tr("%1. %2") : Text::tr("%1, among other faults. %2"))
                         .arg(fault, text.advice);
}

} // namespace

bool RowGroup::has(const RowDigest &row) const
{
    return (topic == noTopic || topic == topicOf(row)) && (host < 0 || host == row.host);
}

Summary Summary::of(const RunRows &rows)
{
    std::vector<TopicCount> topics(allTopics().size());
    std::vector<HostCount> hosts(rows.hostsWithFaults().size());
    for (qsizetype index = 0; index < rows.count(); ++index) {
        const RowDigest *row = rows.lastDigest(index);
        const Topic topic = row ? topicOf(*row) : noTopic;
        if (topic == noTopic)
            continue;
        topics[topic].add(*row);
        if (row->host >= 0) {
            topics[topic].hosts.insert(row->host);
            hosts[row->host].add(*row);
            ++hosts[row->host].byTopic[topic];
        }
    }

    Summary found;
    for (std::size_t place = 0; place < topics.size(); ++place) {
        if (const TopicCount &count = topics[place]; count.total() > 0) {
            const auto topic = static_cast<Topic>(place);
            found.byCause.append({{.topic = topic},
                                  usualVerdictOf(count),
                                  count.total(),
                                  headlineOf(topic, count.total(), count.hosts.size()),
                                  allTopics()[topic].advice});
        }
    }
    std::stable_sort(found.byCause.begin(), found.byCause.end(), comesFirst);

    for (qint32 host = 0; host < std::ssize(hosts); ++host) {
        if (const HostCount &count = hosts[host]; count.total() > 0)
            found.byHost.append({{.host = host}, count.worstVerdict(), count.total(), {}, {}});
    }
    // Hosts are numbered as their rows finish, which differs from one run to the next.
    std::sort(found.byHost.begin(), found.byHost.end(), [&](const SummaryGroup &a, const SummaryGroup &b) {
        const QStringList &names = rows.hostsWithFaults();
        return std::tie(b.rows, names[a.group.host]) < std::tie(a.rows, names[b.group.host]);
    });
    found.hostsLeftOut = std::max<qsizetype>(0, found.byHost.size() - mostHosts);
    found.byHost.resize(found.byHost.size() - found.hostsLeftOut);
    for (SummaryGroup &finding : found.byHost)
        describeHost(finding, rows.hostsWithFaults()[finding.group.host], hosts[finding.group.host]);
    return found;
}

} // namespace batchfetch
